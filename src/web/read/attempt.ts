import { clip, plural } from "../../base/text/strings.ts";
import type { ProviderName } from "../../settings/schema.ts";
import type { Exchange, Outcome, WebCall } from "../gateway/connection.ts";
import { Gateway } from "../gateway/gateway.ts";
import { allEnded } from "../gateway/rounds.ts";
import { PROVIDER } from "../providers/mod.ts";
import type { PageRecord, Provider } from "../providers/provider.ts";
import { documentKey, meantUrl } from "../providers/url_keys.ts";
import { type Failure, PAGE_FAILED, ProviderError } from "../transport/failure.ts";
import { type Extract, extractFrom, type Origin, type ReaderName, withoutText } from "./extract.ts";
import { MAX_URL_CHARACTERS } from "./schema.ts";

const PARALLEL_PAGE_REQUESTS = 4;

/** Asked for where a provider wants a limit. Eight pages of this length fit in one reply. */
const WHOLE_TEXT_CHARACTERS = 300_000;

/** One request: for a batch of URLs, or for one where the reader takes no batch. */
export interface ReadAttempt {
  provider: ReaderName;
  urls: string[];
  /** The failure of the service, or else that of all the pages. */
  failure?: Failure;
  retrieved_at: string;
  /** One for each URL, in order, with or without text. */
  pages: Extract[];
  reply?: Reply;
}

/** What was sent and what came back. */
export interface Reply {
  tool: string;
  arguments: unknown;
  result: unknown;
  character_limit_applied: boolean;
}

/** All of a call's requests to one provider, as results show them. */
export interface AttemptSummary extends Partial<Failure> {
  provider: ReaderName;
  urls: string[];
  /** `partial` if it took several requests and some failed. */
  status: "ok" | "partial" | "error";
}

/** How many requests a provider needs for these URLs. */
export function readCost(provider: ProviderName, urls: string[], oneByOne?: boolean): number {
  return groupIntoRequests(urls, oneByOne || PROVIDER[provider].readsPerUrl).length;
}

export function byProvider(attempts: ReadAttempt[]): ReadAttempt[][] {
  return [...Map.groupBy(attempts, ({ provider }) => provider).values()];
}

/** Sums up one provider's attempts. A failure of the service is told before that of a page. */
export function summariseAttempts(attempts: ReadAttempt[]): AttemptSummary {
  const failures = attempts.flatMap(({ failure }) => failure ?? []);
  return {
    provider: attempts[0]!.provider,
    urls: [...new Set(attempts.flatMap(({ urls }) => urls))],
    status: failures.length === 0 ? "ok" : failures.length < attempts.length ? "partial" : "error",
    ...failures.find(({ page_failed }) => !page_failed) ?? failures[0],
  };
}

export interface ReadOptions {
  /** This is set only by a caller that wants no more than the beginning of each page. */
  maxCharacters?: number;
  timeoutSeconds?: number;
  /** This is called for each request as soon as it ends, so that its pages can be saved at once. */
  onAttempt?(attempt: ReadAttempt): void;
}

/**
 * Reads distinct, sendable URLs through one provider. A request that the deadline kept from being
 * sent makes no attempt.
 */
export function attemptRead(
  webCall: WebCall,
  name: ProviderName,
  urls: string[],
  { maxCharacters = WHOLE_TEXT_CHARACTERS, onAttempt }: ReadOptions,
  oneByOne = false,
): Promise<ReadAttempt[]> {
  const provider = PROVIDER[name];
  oneByOne ||= provider.readsPerUrl;
  const gateway = Gateway.of(webCall.context);
  const { processId } = gateway;
  const width = oneByOne ? PARALLEL_PAGE_REQUESTS : 1;
  return gateway.inTurn(webCall, name, async (connection) => {
    webCall.context.progress(`Reading ${plural(urls.length, "page")} through ${provider.label}`);
    const attempts = await mapAtMost(width, groupIntoRequests(urls, oneByOne), async (urls) => {
      const outcome = await connection.perform(
        webCall,
        "fetch",
        () => provider.readCall({ urls, maxCharacters, processId }),
        (result, now) => provider.parsePages(result, urls, now),
      );
      if (outcome.failure?.error_kind === "not_sent") return [];
      const attempt = toAttempt(name, { urls, outcome }, webCall.context.now().toISOString());
      onAttempt?.(attempt);
      return [attempt];
    });
    return attempts.flat();
  });
}

interface Request {
  urls: string[];
  outcome: Outcome<PageRecord[]>;
}

function toAttempt(provider: ProviderName, request: Request, retrieved_at: string): ReadAttempt {
  const { urls, outcome } = request;
  const pages = urls.map((url) =>
    extractOf(PROVIDER[provider], request, { url, provider, retrieved_at })
  );
  const exchange = worthKeeping(outcome);
  const reply = exchange &&
    {
      ...exchange,
      character_limit_applied: appliedLimit(PROVIDER[provider], exchange) !== undefined,
    };
  return { provider, urls, failure: failureIn(outcome, pages), retrieved_at, pages, reply };
}

/** Two routes of one document never share a request: the reply might not tell them apart. */
function groupIntoRequests(urls: string[], oneByOne: boolean): string[][] {
  if (oneByOne) return urls.map((url) => [url]);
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
    const own = outcome.value
      .filter(({ url, requested }) => (requested ?? meantUrl(url, urls)) === origin.url);
    const extract = extractFrom(own, origin, appliedLimit(provider, outcome.exchange));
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
function failureIn(outcome: Outcome<PageRecord[]>, pages: Extract[]): Failure | undefined {
  const everyPageFailed = pages.every(({ extraction_status }) =>
    extraction_status === "provider_error"
  );
  if (!everyPageFailed) return outcome.failure;
  return { ...outcome.failure ?? new ProviderError("provider_error").failure, ...PAGE_FAILED };
}

/** A result is kept, also one that we cannot read. An error notice is not passed on. */
function worthKeeping({ exchange, failure }: Outcome<PageRecord[]>): Exchange | undefined {
  return !failure || failure.error_kind === "result_format" ? exchange : undefined;
}

function appliedLimit({ lengthArgument }: Provider, exchange?: Exchange): number | undefined {
  return lengthArgument ? exchange?.arguments[lengthArgument] as number | undefined : undefined;
}
