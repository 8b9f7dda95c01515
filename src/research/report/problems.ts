import {
  BROKE_OFF,
  type LineForm,
  PAGE_FAILED,
  PROVIDER_FAILED,
  PROVIDER_RESTS,
  PROVIDER_UNFIT,
  QUERY_FAILED,
  QUERY_WITHHELD,
} from "../operations/problem_lines.ts";
import type { Operation } from "../task/model.ts";
import type { Wording } from "./wording/english.ts";

const KEY_NAME = /\b\w+_API_KEY\b/;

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
  const about = (subject: string, finding: string): string => subject + words.colon + finding;
  const failed = (who: string, kind: string): string =>
    about(who, wordsFor(kind, words.failure) ?? words.otherFailure);
  const rewordings: [LineForm, (...values: string[]) => string][] = [
    // The rest of this line is the system's message, which may name a path on the author's machine.
    [BROKE_OFF, () => words.brokeOff],
    [QUERY_WITHHELD, (question) => about(question, words.withheldQuery)],
    [QUERY_FAILED, (provider, query, kind) => failed(`${provider}, "${query}"`, kind)],
    [PROVIDER_FAILED, failed],
    [PROVIDER_RESTS, failed],
    [PAGE_FAILED, (url, status) => about(url, extractionOf(status, words))],
    [PROVIDER_UNFIT, (provider, reason) => {
      const key = KEY_NAME.exec(reason)?.[0];
      return key ? about(provider, words.lacksKey(key)) : line;
    }],
  ];
  for (const [form, reword] of rewordings) {
    const values = form.read(line);
    if (values) return reword(...values);
  }
  return line;
}

function wordsFor(code: string, table: Record<string, string>): string | undefined {
  return Object.hasOwn(table, code) ? table[code] : undefined;
}
