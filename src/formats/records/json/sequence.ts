import { createScanner } from "jsonc-parser";
import { orRefusal, UserError } from "../../../base/errors.ts";
import { parseJson } from "../../../base/storage/json.ts";

/**
 * Parses one JSON value, or several in a row as a list of them. `gh api --paginate` prints the pages
 * of an answer that way, and `jq` its records.
 */
export function parseJsonSequence(text: string, origin: string): unknown {
  const value = orRefusal(() => parseJson(text, origin));
  if (!(value instanceof UserError)) return value;
  const parts = /[}\]]\s*[{[]/.test(text) ? topLevelValues(text) : [];
  if (parts.length < 2) throw value;
  // The parts keep their line breaks, so that an error still names the true line.
  const values = parseJson(`[${parts.join()}]`, origin) as unknown[];
  return values.flat();
}

function topLevelValues(text: string): string[] {
  const starts: number[] = [];
  const scanner = createScanner(text, true);
  for (let depth = 0; scanner.getPosition() < text.length;) {
    scanner.scan();
    const at = scanner.getTokenOffset(), sign = text[at];
    if (sign === "}" || sign === "]") depth--;
    else if ((sign === "{" || sign === "[") && depth++ === 0) starts.push(at);
  }
  return starts.map((start, index) => text.slice(index === 0 ? 0 : start, starts[index + 1]));
}
