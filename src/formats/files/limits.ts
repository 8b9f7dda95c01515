import { UserError } from "../../base/errors.ts";
import { groupDigits } from "../../base/text/strings.ts";

export const MAX_FILE_BYTES = 512 * 1024 * 1024;
/** For all the files of one input, uncompressed. */
const MAX_TOTAL_BYTES = 1024 * 1024 * 1024;
export const MAX_FILES = 10_000;
export const MAX_FOLDER_DEPTH = 200;

/** Checks the files of a folder or an archive by their listing, before any is read. */
export function assertWithinLimits(files: { path: string; size: number }[], origin: string): void {
  assertFileCount(files.length, origin);
  let total = 0;
  for (const { path, size } of files) {
    assertPathDepth(path, origin);
    if (size > MAX_FILE_BYTES) {
      throw overLimit(origin, `${path} is over ${mebibytes(MAX_FILE_BYTES)}`);
    }
    total += size;
  }
  if (total > MAX_TOTAL_BYTES) {
    throw overLimit(origin, `its files hold over ${mebibytes(MAX_TOTAL_BYTES)} in all`);
  }
}

export function assertFileCount(count: number, origin: string): void {
  if (count > MAX_FILES) throw overLimit(origin, `it has over ${groupDigits(MAX_FILES)} files`);
}

export function assertPathDepth(path: string, origin: string): void {
  if (path.split("/").length - 1 <= MAX_FOLDER_DEPTH) return;
  throw overLimit(origin, `its folders are over ${MAX_FOLDER_DEPTH} deep`);
}

function mebibytes(bytes: number): string {
  return `${groupDigits(bytes / 2 ** 20)} MiB`;
}

function overLimit(origin: string, fault: string): UserError {
  return new UserError(`${origin} is over the limit: ${fault}. Export it in smaller parts.`);
}
