import type { Operation } from "../task/model.ts";
import { type Failure, lineOf } from "../task/model/failures.ts";
import type { Wording } from "./wording/english.ts";

/** An operation's problems in the report's language. */
export function problemsOf({ status, problems, failures }: Operation, words: Wording): string[] {
  if (failures) return failures.map((failure) => describe(failure, words));
  // An interrupted operation has the agent's own reason instead.
  if (status === "unknown_outcome") return problems;
  return problems.map((line) => {
    const failure = failureInOldLine(line);
    return failure ? describe(failure, words) : line;
  });
}

/** What became of one try at a page. */
export function extractionOf(status: string, words: Wording): string {
  return wordsFor(status, words.extraction) ?? wordsFor(status, words.failure) ??
    status.replaceAll("_", " ");
}

function describe(failure: Failure, words: Wording): string {
  const about = (subject: string, finding: string): string => subject + words.colon + finding;
  const failed = (who: string, code: string): string =>
    about(who, wordsFor(code, words.failure) ?? words.otherFailure);
  switch (failure.kind) {
    case "broke_off":
      // The reason is the system's message, which may name a path on the author's machine.
      return words.brokeOff;
    case "provider_failed":
      return failed(failure.provider, failure.code);
    case "provider_not_ready":
      return failure.missing_key
        ? about(failure.provider, words.lacksKey(failure.missing_key))
        : lineOf(failure);
    case "query_failed":
      return failed(`${failure.provider}, "${failure.query}"`, failure.code);
    case "query_withheld":
      return about(failure.question_id, words.withheldQuery);
    case "page_failed":
      return about(failure.url, extractionOf(failure.code, words));
  }
}

/**
 * Older tasks stored each failure only as a line of text. These patterns read those lines, and must
 * stay as they are when `lineOf` changes.
 */
const OLD_LINES: [Failure["kind"], RegExp][] = [
  ["broke_off", /^It broke off: (?<reason>.*)$/s],
  ["query_withheld", /^A query for (?<question_id>\S+): withheld$/],
  ["query_failed", /^(?<provider>\w+), "(?<query>.*)": (?<code>\w+)$/s],
  ["provider_failed", /^(?<provider>\w+): (?<code>\w+)(?: for another \w+ s\.)?$/],
  ["page_failed", /^(?<url>.*): (?<code>\w+)$/s],
  ["provider_not_ready", /^(?<provider>\w+): (?<reason>.*?\b(?<missing_key>\w+_API_KEY)\b.*)$/s],
];

function failureInOldLine(line: string): Failure | undefined {
  const [kind, pattern] = OLD_LINES.find(([, pattern]) => pattern.test(line)) ?? [];
  return pattern && { kind, ...pattern.exec(line)!.groups } as Failure;
}

function wordsFor(code: string, table: Record<string, string>): string | undefined {
  return Object.hasOwn(table, code) ? table[code] : undefined;
}
