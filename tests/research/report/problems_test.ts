import assert from "node:assert/strict";
import { problemsOf } from "../../../src/research/report/problems.ts";
import { chinese } from "../../../src/research/report/wording/chinese.ts";
import { recordOf } from "../../../src/research/task/model/failures.ts";

const FAILURES = [
  [{ kind: "broke_off", reason: "no space in /home/ada" }, "It broke off: no space in /home/ada"],
  [{ kind: "provider_failed", provider: "exa", code: "timeout" }, "exa: timeout"],
  [
    { kind: "provider_failed", provider: "exa", code: "rate_limited", retry_after_seconds: 30 },
    "exa: rate_limited for another 30 s.",
  ],
  [
    {
      kind: "provider_not_ready",
      provider: "jina",
      reason: "Set JINA_API_KEY.",
      missing_key: "JINA_API_KEY",
    },
    "jina: Set JINA_API_KEY.",
  ],
  [
    { kind: "query_failed", provider: "exa", query: 'a "b": c', code: "timeout" },
    'exa, "a "b": c": timeout',
  ],
  [{ kind: "query_withheld", question_id: "q1" }, "A query for q1: withheld"],
  [
    { kind: "page_failed", url: "https://a.example/", code: "withheld" },
    "https://a.example/: withheld",
  ],
];

Deno.test("a failure reads the same in a report from its data as from an older task's line", () => {
  for (const [failure, line] of FAILURES) {
    assert.deepEqual(recordOf([failure]).problems, [line]);
    const [worded] = problemsOf({ status: "error", problems: [], failures: [failure] }, chinese);
    assert.match(worded, /\p{Script=Han}/u, line);
    assert.deepEqual(problemsOf({ status: "error", problems: [line] }, chinese), [worded]);
  }
});
