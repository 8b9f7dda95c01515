import { clip, plural } from "../../base/text/strings.ts";
import type { ProviderName } from "../../settings/schema.ts";
import type { Errand, Exchange, Outcome } from "../providers/connection.ts";
import { Gateway } from "../providers/gateway.ts";
import { PROVIDER } from "../providers/mod.ts";
import type { PageRecord, Provider } from "../providers/provider.ts";
import { allEnded } from "../providers/rounds.ts";
import { documentKey } from "../providers/url_keys.ts";
import { type Failure, PAGE_FAILED, ProviderError } from "../transport/failure.ts";
import { type Extract, extractFrom, type Origin, withoutText } from "./extract.ts";
import { MAX_URL_CHARACTERS } from "./schema.ts";

const PARALLEL_PAGE_REQUESTS = 4;

/** One provider's try at a batch of URLs. */
export interface ReadAttempt {
  provider: ProviderName;
  urls: string[];
  /** `partial` if it took several requests and some failed. */
  status: "ok" | "partial" | "error";
  /** The first failure of the service, or else that of a page. */
  failure?: Failure;
  retrieved_at: string;
  /** One for each URL, in order, with or without text. */
  pages: Extract[];
  reply?: Reply;
}

/** What was sent and what came back. After several requests, `arguments` and `result` are lists. */
export interface Reply {
  tool: string;
  arguments: unknown;
  result: unknown;
  character_limit_applied: boolean;
}

export type AttemptSummary = Pick<ReadAttempt, "provider" | "urls" | "status"> & Partial<Failure>;

/** How many requests a provider needs for these URLs. */
export function readCost(provider: ProviderName, urls: string[]): number {
  return groupIntoRequests(PROVIDER[provider], urls).length;
}

export function summariseAttempt({ provider, urls, status, failure }: ReadAttempt): AttemptSummary {
  return { provider, urls, status, ...failure };
}

/** Reads distinct, sendable URLs through one provider. */
export async function attemptRead(
  errand: Errand,
  name: ProviderName,
  urls: string[],
  maxCharacters: number,
): Promise<ReadAttempt> {
  const provider = PROVIDER[name];
  const requests = await sendRequests(errand, name, urls, maxCharacters);
  const retrieved_at = errand.context.now().toISOString();
  const pages = urls.map((url) => {
    const request = requests.find((request) => request.urls.includes(url))!;
    return extractOf(provider, request, { url, provider: name, retrieved_at });
  });
  const failures = requests.flatMap((request) => failureIn(request, pages) ?? []);
  return {
    provider: name,
    urls,
    status: failures.length === 0 ? "ok" : failures.length < requests.length ? "partial" : "error",
    failure: failures.find(({ error }) => error !== PAGE_FAILED) ?? failures[0],
    retrieved_at,
    pages,
    reply: joinReplies(provider, requests.flatMap(({ outcome }) => worthKeeping(outcome) ?? [])),
  };
}

interface Request {
  urls: string[];
  outcome: Outcome<PageRecord[]>;
}

function sendRequests(
  errand: Errand,
  name: ProviderName,
  urls: string[],
  maxCharacters: number,
): Promise<Request[]> {
  const provider = PROVIDER[name];
  const gateway = Gateway.of(errand.context);
  const { processId } = gateway;
  const groups = groupIntoRequests(provider, urls);
  return gateway.inTurn(errand, name, (connection) => {
    errand.context.progress(`Reading ${plural(urls.length, "page")} through ${provider.label}`);
    return mapAtMost(provider.readsPerUrl ? PARALLEL_PAGE_REQUESTS : 1, groups, async (urls) => ({
      urls,
      outcome: await connection.perform(
        errand,
        "fetch",
        () => provider.readCall({ urls, maxCharacters, processId }),
        (result, now) => provider.parsePages(result, urls, now),
      ),
    }));
  });
}

/** Two routes of one document never share a request: the reply might not tell them apart. */
function groupIntoRequests({ readsPerUrl }: Provider, urls: string[]): string[][] {
  if (readsPerUrl) return urls.map((url) => [url]);
  const groups: string[][] = [];
  for (const routes of Map.groupBy(urls, documentKey).values()) {
    routes.forEach((url, at) => (groups[at] ??= []).push(url));
  }
  return groups;
}

async function mapAtMost<Item, Result>(
  width: number,
  items: Item[],
  work: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  const waiting = items.entries();
  await allEnded(Array.from({ length: width }, async () => {
    for (const [at, item] of waiting) results[at] = await work(item);
  }));
  return results;
}

function extractOf(provider: Provider, { urls, outcome }: Request, origin: Origin): Extract {
  if (!outcome.failure) {
    const extract = extractFrom(outcome.value, origin, appliedLimit(provider, outcome.exchange));
    // After a redirect the text is not attributed, but the caller can ask for that URL by name.
    const [only, another] = outcome.value;
    if (!only || another || urls.length > 1) return extract;
    return { ...extract, returned_url: clip(only.url, MAX_URL_CHARACTERS) };
  }
  const { http_status = 0, error_kind } = outcome.failure;
  if (provider.pageFailureStatuses?.includes(http_status)) {
    return withoutText(origin, "provider_error", `HTTP ${http_status}`);
  }
  return worthKeeping(outcome)
    ? withoutText(origin, "unrecognized_or_not_returned")
    : withoutText(origin, "request_failed", error_kind);
}

/** A request has also failed if all its pages have. That is worded as no fault of the service. */
function failureIn({ urls, outcome }: Request, pages: Extract[]): Failure | undefined {
  const everyPageFailed = pages.filter(({ url }) => urls.includes(url))
    .every(({ extraction_status }) => extraction_status === "provider_error");
  if (!everyPageFailed) return outcome.failure;
  return { ...outcome.failure ?? new ProviderError("provider_error").failure, error: PAGE_FAILED };
}

/** A result is kept, also one that we cannot read. An error notice is not passed on. */
function worthKeeping({ exchange, failure }: Outcome<PageRecord[]>): Exchange | undefined {
  return !failure || failure.error_kind === "result_format" ? exchange : undefined;
}

function appliedLimit({ lengthArgument }: Provider, exchange?: Exchange): number | undefined {
  return lengthArgument ? exchange?.arguments[lengthArgument] as number | undefined : undefined;
}

function joinReplies(provider: Provider, exchanges: Exchange[]): Reply | undefined {
  const [first, second] = exchanges;
  return first && {
    tool: first.tool,
    arguments: second ? exchanges.map((exchange) => exchange.arguments) : first.arguments,
    result: second ? exchanges.map(({ result }) => result) : first.result,
    character_limit_applied: appliedLimit(provider, first) !== undefined,
  };
}
