/** Reads the operators of a query. Whatever is not one is text, so no query is a syntax error. */

/** One thing that a query asks for. All of a query's conditions must hold. */
export interface Condition {
  field: "text" | "site" | "tag" | "folder";
  /** One of them must match. Text that was typed in quotes keeps them. */
  any_of: string[];
  /** None of them may match. */
  excluded?: true;
}

const QUOTED = String.raw`["“”][^"“”]*["“”]`;
const CHUNK = new RegExp(String.raw`(?:(?<!\S)-?(?:[a-z]+[:：]|#)?)?${QUOTED}|[^\s"“”]+`, "gi");
const STARTS_QUOTED = /^["“”]/;
// `--force`, `->` and `-1` are text.
const EXCLUSION = /^-(?=[\p{L}#"“”])/u;
// `C#` and `#123` are text. A Chinese or Japanese keyboard types the wide colon.
const FILTER = /^(?:(site|tag|folder)[:：]|#(?=[\p{L}"“”]))(.+)$/isu;

/** `isTag` tells `#rust` from `#include`: without such a tag in the library, it is a word. */
export function parseQuery(query: string, isTag: (name: string) => boolean): Condition[] {
  const chunks = query.match(CHUNK) ?? [];
  const conditions: Condition[] = [];
  for (let at = 0; at < chunks.length; at++) {
    // Between two conditions, AND only says what holds anyway.
    if (chunks[at] === "AND" && at > 0 && at < chunks.length - 1) continue;
    const last = conditions.at(-1), next = chunks[at] === "OR" && chunks[at + 1];
    const other = next ? conditionOf(next, isTag) : undefined;
    if (last && other?.field === last.field && !last.excluded && !other.excluded) {
      last.any_of.push(...other.any_of);
      at++;
    } else conditions.push(conditionOf(chunks[at]!, isTag));
  }
  return conditions;
}

/** Whether a condition says what to rank by, rather than where to look. */
export function isSought({ field, excluded }: Condition): boolean {
  return field === "text" && !excluded;
}

export function hasOperators(conditions: Condition[]): boolean {
  return conditions.some((condition) => !isSought(condition) || condition.any_of.length > 1);
}

export function isQuoted(text: string): boolean {
  return STARTS_QUOTED.test(text);
}

export function unquoted(text: string): string {
  return isQuoted(text) ? text.slice(1, -1) : text;
}

function conditionOf(chunk: string, isTag: (name: string) => boolean): Condition {
  const text = chunk.replace(EXCLUSION, "");
  const sign = text === chunk ? {} : { excluded: true as const };
  const [, name, typed = ""] = FILTER.exec(text) ?? [];
  const value = unquoted(typed).trim();
  if (!value || !name && !isTag(value)) return { field: "text", any_of: [text], ...sign };
  return { field: (name?.toLowerCase() ?? "tag") as Condition["field"], any_of: [value], ...sign };
}
