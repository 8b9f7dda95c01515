/**
 * The SHA-256 of text (as UTF-8) or bytes, in hex.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * assert.equal(sha256("abc").slice(0, 8), "ba7816bf");
 * ```
 */
export function sha256(content: string | Uint8Array): string {
  // Loading node:crypto takes as long as starting Deno, so commands that hash nothing skip it.
  return process.getBuiltinModule("node:crypto").hash("sha256", content, "hex");
}

/** The SHA-256 of a JSON value, whatever the order of its keys. */
export function hashJson(value: unknown): string {
  return sha256(JSON.stringify(value, (_key, member) => sortKeys(member)));
}

function sortKeys(value: unknown): unknown {
  if (value === null || typeof value !== "object" || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => a < b ? -1 : 1));
}

/** `length` random hex digits. */
export function randomHex(length: number): string {
  return crypto.getRandomValues(new Uint8Array(Math.ceil(length / 2))).toHex().slice(0, length);
}
