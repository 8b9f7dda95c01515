import { UserError } from "../../base/errors.ts";
import { groupDigits } from "../../base/text/strings.ts";
import { MAX_FILE_BYTES, MAX_FILES, MAX_FOLDER_DEPTH, MAX_TOTAL_BYTES } from "./limits.ts";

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
