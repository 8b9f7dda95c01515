/** One thing that went wrong in a search or a fetch. A `code` is an `error_kind` or a page's status. */
export type Failure =
  | { kind: "broke_off"; reason: string }
  | { kind: "provider_failed"; provider: string; code: string; retry_after_seconds?: number }
  | { kind: "provider_not_ready"; provider: string; reason: string; missing_key?: string }
  | { kind: "query_failed"; provider: string; query: string; code: string }
  | { kind: "query_withheld"; question_id: string }
  | { kind: "page_failed"; url: string; code: string };

export interface Failures {
  /** For an agent: one line for each failure, or the reason given for an interruption. */
  problems: string[];
  /** The same as data. An interruption has none, and older tasks have none. */
  failures?: Failure[];
}

export function recordOf(failures: Failure[]): Required<Failures> {
  return { problems: failures.map(lineOf), failures };
}

export function lineOf(failure: Failure): string {
  switch (failure.kind) {
    case "broke_off":
      return `It broke off: ${failure.reason}`;
    case "provider_failed": {
      const { provider, code, retry_after_seconds: seconds } = failure;
      return `${provider}: ${code}${seconds ? ` for another ${seconds} s.` : ""}`;
    }
    case "provider_not_ready":
      return `${failure.provider}: ${failure.reason}`;
    case "query_failed":
      return `${failure.provider}, "${failure.query}": ${failure.code}`;
    case "query_withheld":
      return `A query for ${failure.question_id}: withheld`;
    case "page_failed":
      return `${failure.url}: ${failure.code}`;
  }
}
