import type { Operation } from "../model.ts";
import type { Wording } from "./wording/english.ts";

const BROKE_OFF = /^It broke off: /;
const LACKS_KEY = /^(\w+): .* needs (\w+_API_KEY)\b/;
const WITHHELD_QUERY = /^A query for (\S+): withheld$/;
const PROVIDER_FAILED = /^(\w+(?:, ".*")?): (\w+)(?: for another \d+ s\.)?$/s;
const PAGE_FAILED = /^(.+): (\w+)$/s;

/**
 * An operation's problems for a reader. The task keeps them as lines for an agent, in English and
 * with codes, such as `jina: transient_http`.
 */
export function problemsOf({ status, problems }: Operation, words: Wording): string[] {
  // An interrupted operation has the agent's own reason instead.
  return status === "unknown_outcome" ? problems : problems.map((line) => reworded(line, words));
}

/** What became of one try at a page. */
export function extractionOf(status: string, words: Wording): string {
  return wordsFor(status, words.extraction) ?? status.replaceAll("_", " ");
}

function reworded(line: string, words: Wording): string {
  // The rest of this line is the system's message, which may name a path on the author's machine.
  if (BROKE_OFF.test(line)) return words.brokeOff;
  const findings: [form: RegExp, finding: (code: string) => string][] = [
    [LACKS_KEY, words.lacksKey],
    [WITHHELD_QUERY, () => words.withheldQuery],
    [PROVIDER_FAILED, (kind) => wordsFor(kind, words.failure) ?? words.otherFailure],
    [PAGE_FAILED, (status) => extractionOf(status, words)],
  ];
  for (const [form, finding] of findings) {
    const [, subject, code = ""] = form.exec(line) ?? [];
    if (subject !== undefined) return subject + words.colon + finding(code);
  }
  return line;
}

function wordsFor(code: string, table: Record<string, string>): string | undefined {
  return Object.hasOwn(table, code) ? table[code] : undefined;
}
