import { join, relative } from "node:path";
import { sha256 } from "../../src/base/hash.ts";
import { listDirectory } from "../../src/base/storage/files.ts";

/** The absolute path of every file below a folder, in order. */
export function filesUnder(directory: string): string[] {
  return listDirectory(directory).flatMap(({ name, isDirectory, isFile }) => {
    const path = join(directory, name);
    return isDirectory ? filesUnder(path) : isFile ? [path] : [];
  });
}

/** Each file's hash by its relative path, to show that a folder did not change. */
export function hashesUnder(directory: string): Record<string, string> {
  const hashes = filesUnder(directory)
    .map((path) => [relative(directory, path), sha256(Deno.readFileSync(path))]);
  return Object.fromEntries(hashes);
}
