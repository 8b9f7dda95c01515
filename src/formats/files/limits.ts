export const MAX_FILE_BYTES = 512 * 1024 * 1024;
/** For all the files of one input, uncompressed. */
export const MAX_TOTAL_BYTES = 1024 * 1024 * 1024;
export const MAX_FILES = 10_000;
export const MAX_FOLDER_DEPTH = 200;
