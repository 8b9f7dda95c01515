/** The bytes that give JSON its structure. */
export const NEWLINE = 0x0a, SPACE = 0x20, QUOTE = 0x22, COMMA = 0x2c, COLON = 0x3a;
export const OPEN_LIST = 0x5b, BACKSLASH = 0x5c, CLOSE_LIST = 0x5d;
export const OPEN_OBJECT = 0x7b, CLOSE_OBJECT = 0x7d;
/** Indentation is skipped a word at a time. */
export const FOUR_SPACES = 0x20202020;

export const MAX_JSON_DEPTH = 1000;
