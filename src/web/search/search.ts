import { canonicalUrl } from "../../base/url.ts";
import { holdsPrivateUrl } from "../../base/url_privacy.ts";
import type { Context } from "../../settings/context.ts";
import type { ProviderName } from "../../settings/schema.ts";
import type { WebCall } from "../gateway/connection.ts";
import { Gateway, startWebCall } from "../gateway/gateway.ts";
import { withheldHosts } from "../gateway/privacy.ts";
import { type Admit, admitRound, allEnded } from "../gateway/rounds.ts";
import { lacksKey, PROVIDER } from "../providers/mod.ts";
import { MAX_URL_CHARACTERS } from "../read/schema.ts";
import { type Failure, OUT_OF_TIME } from "../transport/failure.ts";
import type { Usage } from "../transport/usage.ts";
import { type Batch, mergeBatches, type TargetResult } from "./merge.ts";

/** A query under the label whose results it joins. */
export interface Pair {
  target: string;
  query: string;
}

export interface SearchAttempt extends Pair {
  provider: ProviderName;
}

export interface SearchPlan {
  pairs: Pair[];
  primary: ProviderName[];
  /** Asked only for the pairs to which no primary gave a usable URL. */
  fallback: ProviderName[];
  limit: number;
  timeoutSeconds?: number;
  admit?: Admit<SearchAttempt>;
}

export interface BatchReport extends SearchAttempt, Partial<Failure> {
  retrieved_at: string;
  status: "ok" | "error";
  hits: { url: string; rank: number }[];
  unusable_hits?: number;
}

export interface SearchResult {
  targets: TargetResult[];
  batches: BatchReport[];
  routing: {
    primary_providers: ProviderName[];
    fallback_providers: ProviderName[];
    fallback_triggered: boolean;
    skipped_providers: ProviderName[];
  };
  unresolved_queries: Pair[];
  withheld_queries: (Pair & { status: "withheld"; reason: string })[];
  /** Attempts that were never sent: `admit` refused them, or the deadline came first. */
  remaining_attempts: SearchAttempt[];
  /** Present if the deadline cut the work short. Says what is left. */
  out_of_time?: string;
  successful_provider_count: number;
  usage: Usage;
  /** Says what was left out, if the result had to be shortened by more than its snippets. */
  note?: string;
}

const WITHHELD_REASON = "The query holds a URL that is private or carries a secret, so it went " +
  "to no provider. Word it without that URL.";

/** Trims the pairs and collapses repeats. A plain string is both target and query. */
export function distinctPairs(targets: (string | Pair)[]): Pair[] {
  const pairs = targets.map((one) => typeof one === "string" ? { target: one, query: one } : one)
    .map(({ target, query }) => ({ target: target.trim(), query: query.trim() }));
  return [...new Map(pairs.map((pair) => [JSON.stringify(pair), pair])).values()];
}

/** The pairs whose query a provider may see. */
export function sendablePairs(context: Context, pairs: Pair[]): Pair[] {
  const neverSend = withheldHosts(context);
  return pairs.filter(({ query }) => !holdsPrivateUrl(query, neverSend));
}

/**
 * Asks every primary provider, then the fallbacks for what is still unresolved, and merges the hits.
 */
export async function searchWeb(context: Context, plan: SearchPlan): Promise<SearchResult> {
  const webCall = startWebCall(context, plan.timeoutSeconds);
  const sendable = sendablePairs(context, plan.pairs);
  const first = await searchRound(webCall, plan, "primary", sendable, plan.primary);

  const open = unresolved(sendable, first.answers);
  const fallback = plan.fallback.filter((name) => !plan.primary.includes(name));
  const skipped = fallback.filter((name) => open.length > 0 && lacksKey(context, name, "search"));
  const able = fallback.filter((name) => !skipped.includes(name));
  const second = await searchRound(webCall, plan, "fallback", open, able);

  const answers = [...first.answers, ...second.answers];
  const batches = answers.map(({ report }) => report);
  const labels = plan.pairs.map(({ target }) => target);
  const succeeded = batches.filter(({ status }) => status === "ok");
  return {
    targets: mergeBatches(answers.map(({ batch }) => batch), labels, plan.limit),
    batches,
    routing: {
      primary_providers: plan.primary,
      fallback_providers: fallback,
      fallback_triggered: second.answers.length > 0,
      skipped_providers: skipped,
    },
    unresolved_queries: unresolved(plan.pairs, answers),
    withheld_queries: plan.pairs.filter((pair) => !sendable.includes(pair))
      .map((pair) => ({ ...pair, status: "withheld", reason: WITHHELD_REASON })),
    remaining_attempts: [...first.refused, ...second.refused],
    successful_provider_count: new Set(succeeded.map(({ provider }) => provider)).size,
    usage: webCall.usage,
    ...context.deadline.aborted &&
      { out_of_time: `${OUT_OF_TIME} Search again for those in unresolved_queries.` },
  };
}

/** One attempt, as the merge takes it and as the caller sees it. */
interface Answer {
  batch: Batch;
  report: BatchReport;
}

async function searchRound(
  webCall: WebCall,
  plan: SearchPlan,
  role: "primary" | "fallback",
  pairs: Pair[],
  providers: ProviderName[],
): Promise<{ answers: Answer[]; refused: SearchAttempt[] }> {
  const attempts = providers.flatMap((provider) => pairs.map((pair) => ({ provider, ...pair })));
  const { admitted, refused } = await admitRound(attempts, role, plan.admit);
  const answers = await allEnded(admitted.map((attempt) => ask(webCall, attempt, plan.limit)));
  const unsent = admitted.filter((_attempt, at) => answers[at] === undefined);
  return { answers: answers.filter((answer) => !!answer), refused: [...refused, ...unsent] };
}

/** Gives nothing if the deadline came before the query was sent. */
async function ask(
  webCall: WebCall,
  attempt: SearchAttempt,
  limit: number,
): Promise<Answer | undefined> {
  const { label, searchCall, parseHits } = PROVIDER[attempt.provider];
  const gateway = Gateway.of(webCall.context);
  const request = { query: attempt.query, limit, processId: gateway.processId };
  const outcome = await gateway.inTurn(webCall, attempt.provider, (connection) => {
    webCall.context.progress(`Searching ${label} for ${attempt.target}`);
    return connection.perform(webCall, "search", () => searchCall(request), parseHits);
  });
  if (outcome.failure?.error_kind === "not_sent") return undefined;

  const found = outcome.failure ? [] : outcome.value;
  const usable = found.filter(({ url }) => url.length <= MAX_URL_CHARACTERS && canonicalUrl(url));
  const unusable = found.length - usable.length;
  const hits = usable.slice(0, limit).map((hit, at) => ({ ...hit, rank: at + 1 }));
  const status = outcome.failure ? "error" : "ok";
  const origin = { ...attempt, retrieved_at: webCall.context.now().toISOString() };
  return {
    batch: { ...origin, status: unusable > 0 ? "partial" : status, hits },
    report: {
      ...origin,
      status,
      ...outcome.failure,
      hits: hits.map(({ url, rank }) => ({ url, rank })),
      ...unusable > 0 && { unusable_hits: unusable },
    },
  };
}

function unresolved(pairs: Pair[], answers: Answer[]): Pair[] {
  return pairs.filter(({ target, query }) =>
    !answers.some(({ batch }) =>
      batch.target === target && batch.query === query && batch.hits.length > 0
    )
  );
}
