import type { Context } from "../../settings/context.ts";
import type { ProviderName } from "../../settings/schema.ts";
import { probeProvider } from "../../web/gateway/probe.ts";
import { lacksKey, PROVIDER } from "../../web/providers/mod.ts";
import { readPages } from "../../web/read/waterfall.ts";
import { searchWeb } from "../../web/search/search.ts";
import { type Failure, ProviderError } from "../../web/transport/failure.ts";
import type { Finding, OperationStatus, Subject } from "./check.ts";

const OPERATIONS = ["search", "fetch"] as const;
const TEST_URL = "https://example.com/";
const TEST_QUERY = "example domain";

type Problem = Pick<Failure, "error" | "error_kind">;

export interface ProviderCheckOptions {
  timeoutSeconds: number;
  testRetrieval: boolean;
}

export function providerSubject(
  context: Context,
  provider: ProviderName,
  { timeoutSeconds, testRetrieval }: ProviderCheckOptions,
): Subject {
  const { credential, mcp } = PROVIDER[provider];
  const operations = Object.fromEntries(OPERATIONS.map((operation): [string, OperationStatus] => [
    operation,
    lacksKey(context, provider, operation) ? "missing_credentials" : "unchecked",
  ]));
  const subject = { id: `retrieval:${provider}`, credential };
  if (!Object.values(operations).includes("unchecked")) {
    return { ...subject, local: { status: "missing_credentials", operations } };
  }
  const local: Finding = { status: mcp ? "unchecked" : "http_unchecked", operations };
  const check = testRetrieval ? tryRetrieval : mcp ? discover : undefined;
  return {
    ...subject,
    local,
    probe: check && (() => check(context, provider, timeoutSeconds, local)),
  };
}

async function discover(
  context: Context,
  provider: ProviderName,
  timeoutSeconds: number,
  { operations }: Finding,
): Promise<Finding> {
  const probe = await probeProvider(context, provider, timeoutSeconds);
  if (probe.status === "error") {
    return { status: "failed", operations, error: probe.error, error_kind: probe.error_kind };
  }
  if (probe.status === "ok" && !probe.can_search && !probe.can_fetch) {
    const error = "It lists no search or read tool that this release can call.";
    return { status: "failed", operations, error, error_kind: "tool_unavailable" };
  }
  return { status: "catalog_reachable", operations };
}

/** Tries one search and one read, and archives neither. */
async function tryRetrieval(
  context: Context,
  provider: ProviderName,
  timeoutSeconds: number,
  local: Finding,
): Promise<Finding> {
  const operations = { ...local.operations };
  let firstProblem: Problem | undefined;
  for (const operation of OPERATIONS.filter((name) => operations[name] === "unchecked")) {
    const attempt = operation === "search" ? trySearch : tryRead;
    const problem = await attempt(context, provider, timeoutSeconds);
    operations[operation] = problem ? "failed" : "verified";
    firstProblem ??= problem && { error: problem.error, error_kind: problem.error_kind };
  }
  const status = Object.values(operations).includes("verified") ? "retrieval_verified" : "failed";
  return { status, operations, ...firstProblem };
}

async function trySearch(
  context: Context,
  provider: ProviderName,
  timeoutSeconds: number,
): Promise<Problem | undefined> {
  const pairs = [{ target: TEST_QUERY, query: TEST_QUERY }];
  const { batches } = await searchWeb(context, {
    pairs,
    primary: [provider],
    fallback: [],
    limit: 1,
    timeoutSeconds,
  });
  if (batches.length === 0) return new ProviderError("not_sent").failure;
  return batches.find((batch) => batch.status === "error") as Problem | undefined;
}

async function tryRead(
  context: Context,
  provider: ProviderName,
  timeoutSeconds: number,
): Promise<Problem | undefined> {
  const request = { urls: [TEST_URL], readers: [provider], maxCharacters: 1000, timeoutSeconds };
  const { pages: [page], attempts: [attempt] } = await readPages(context, request);
  if (page?.text) return undefined;
  if (!attempt) return new ProviderError("not_sent").failure;
  const error = `It gave no text for ${TEST_URL} (${page?.extraction_status}).`;
  return attempt.failure ?? { error, error_kind: "provider_error" };
}
