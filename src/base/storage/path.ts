/**
 * The parts of `node:path` that we use. That module brings thirty others with it at every start, so
 * it is loaded only for a path that needs more than slashes.
 */
import type { posix as paths } from "node:path/posix";

type Paths = typeof paths;

const IS_POSIX = Deno.build.os !== "windows";

/** Absolute, with no empty, `.` or `..` segment: normalising it would change nothing. */
const PLAIN = /^(?:\/(?!\.\.?(?:\/|$))[^/]+)+$/;

function real(): Paths {
  return process.getBuiltinModule("node:path");
}

function isPlain(path: string): boolean {
  return IS_POSIX && PLAIN.test(path);
}

export const sep: string = IS_POSIX ? "/" : "\\";

export function join(...parts: string[]): string {
  const joined = parts.filter(Boolean).join("/");
  return isPlain(joined) ? joined : real().join(...parts);
}

export function resolve(...parts: string[]): string {
  const last = parts.at(-1) ?? "";
  return isPlain(last) ? last : real().resolve(...parts);
}

export function isAbsolute(path: string): boolean {
  return IS_POSIX ? path.startsWith("/") : real().isAbsolute(path);
}

export function dirname(path: string): string {
  return isPlain(path) ? path.slice(0, path.lastIndexOf("/")) || "/" : real().dirname(path);
}

export function basename(path: string, suffix?: string): string {
  return isPlain(path) && !suffix
    ? path.slice(path.lastIndexOf("/") + 1)
    : real().basename(path, suffix);
}

export function extname(path: string): string {
  return real().extname(path);
}

export function relative(from: string, to: string): string {
  return real().relative(from, to);
}

export const posix: Pick<Paths, "join" | "parse"> = {
  join: (...parts) => real().posix.join(...parts),
  parse: (path) => real().posix.parse(path),
};
