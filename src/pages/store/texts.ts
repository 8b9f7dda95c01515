import { join } from "node:path";
import { sha256 } from "../../base/hash.ts";
import { statOf, writeAtomically } from "../../base/storage/files.ts";

const MAX_BODY_BYTES = 50 * 1024 * 1024;

/** Where a text lies under an archive's root. Equal texts share one file. */
export function bodyFile(hash: string): string {
  return `pages/${hash}.md`;
}

export function bodyPath(root: string, hash: string): string {
  return join(root, bodyFile(hash));
}

/** Saves a text, or mends its damaged copy, and gives its hash. */
export function saveBody(root: string, text: string): string {
  const hash = sha256(text);
  const path = bodyPath(root, hash);
  if (readBody(path, hash) === undefined) writeAtomically(path, text);
  return hash;
}

/** A saved text, or `undefined` if the file is missing, too large or no longer matches its hash. */
export function readBody(path: string, hash: string): string | undefined {
  try {
    const info = statOf(path);
    if (!info?.isFile || info.size > MAX_BODY_BYTES) return undefined;
    const bytes = Deno.readFileSync(path);
    if (sha256(bytes) === hash) return new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
  } catch (error) {
    if (!(error instanceof Deno.errors.PermissionDenied)) throw error;
  }
}
