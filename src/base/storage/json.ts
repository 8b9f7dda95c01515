import { printParseErrorCode, visit } from "jsonc-parser";
import { UserError } from "../errors.ts";
import { unlessMissing, writeAtomically } from "./files.ts";

const MAX_JSON_DEPTH = 1000;

export function isRecord(value: unknown): value is Record<string, unknown> {
  return value !== null && typeof value === "object" && !Array.isArray(value);
}

/**
 * Parses JSON strictly: a repeated key is an error, since one of its values would be lost. Errors
 * name `origin`, the line and the column, and never quote a value, which might be a secret.
 */
export function parseJson(source: string, origin: string): unknown {
  const text = source.replace(/^\ufeff/, "");
  const written = measure(text);
  if (written.depth > MAX_JSON_DEPTH) {
    throw new UserError(
      `${origin} is nested over ${MAX_JSON_DEPTH} levels deep. Flatten it first.`,
    );
  }
  try {
    const value: unknown = JSON.parse(text);
    if (countKeys(value) === written.keys) return value;
  } catch {
    // The slower parser below finds the line and column of the fault.
  }
  throw new UserError(`${origin} is not valid JSON: ${firstFault(text)}`);
}

/** The parsed content of a UTF-8 file, or `undefined` if there is none. */
export function readJsonFile(path: string): unknown {
  const text = unlessMissing(() => Deno.readTextFileSync(path));
  return text === undefined ? undefined : parseJson(text, path);
}

export function formatJson(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}

export function writeJsonFile(path: string, value: unknown): void {
  writeAtomically(path, formatJson(value));
}

/**
 * Counts the keys as they are written, repeats included, and the depth. `JSON.parse` tells neither.
 */
function measure(text: string): { keys: number; depth: number } {
  let keys = 0, depth = 0, level = 0;
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (character === '"') {
      while (++at < text.length && text[at] !== '"') if (text[at] === "\\") at++;
    } else if (character === ":") keys++;
    else if (character === "{" || character === "[") depth = Math.max(depth, ++level);
    else if (character === "}" || character === "]") level--;
  }
  return { keys, depth };
}

function countKeys(value: unknown): number {
  let count = 0;
  if (isRecord(value)) {
    for (const key in value) count += 1 + countKeys(value[key]);
  } else if (Array.isArray(value)) {
    for (const member of value) count += countKeys(member);
  }
  return count;
}

function firstFault(text: string): string {
  const end = text.trimEnd().length;
  if (end === 0) return "it is empty.";
  const openObjects: Set<string>[] = [];
  const stop = (line: number, column: number, fault: string): never => {
    throw new UserError(`at line ${line + 1}, column ${column + 1}, ${fault}`);
  };
  try {
    visit(text, {
      onObjectBegin: () => void openObjects.push(new Set()),
      onObjectEnd: () => void openObjects.pop(),
      onObjectProperty(key, _offset, _length, line, column) {
        const seen = openObjects.at(-1)!;
        if (seen.has(key)) stop(line, column, `the key "${key}" is repeated. Keep one of them.`);
        seen.add(key);
      },
      onError(code, offset, length, line, column) {
        const fault = printParseErrorCode(code).replace(/\B[A-Z]/g, " $&").toLowerCase();
        const cutShort = offset >= end || (offset + length >= end && fault.includes("end of"));
        const cure = cutShort ? "It ends early, so it may be half written" : "Mend it there";
        stop(line, column, `${fault}. ${cure}, or save it again.`);
      },
    }, { disallowComments: true });
  } catch (error) {
    if (error instanceof UserError) return error.message;
    throw error;
  }
  return "it holds a character that JSON does not allow. Save it again.";
}
