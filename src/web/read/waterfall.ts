import { urlKey } from "../../base/url.ts";
import { urlKind } from "../../base/url_privacy.ts";
import { confirmMissingHosts, recordChecks } from "../../pages/link_checks.ts";
import { linksOf } from "../../pages/store/links.ts";
import type { Context } from "../../settings/context.ts";
import { readCredential } from "../../settings/credentials.ts";
import type { ProviderName, Settings } from "../../settings/schema.ts";
import type { WebCall } from "../gateway/connection.ts";
import { startWebCall } from "../gateway/gateway.ts";
import { withheldHosts } from "../gateway/privacy.ts";
import { type Admit, admitRound, allEnded } from "../gateway/rounds.ts";
import { lacksKey, PROVIDER } from "../providers/mod.ts";
import { OUT_OF_TIME } from "../transport/failure.ts";
import type { Usage } from "../transport/usage.ts";
import { attemptRead, type ReadAttempt, readCost, type ReadOptions } from "./attempt.ts";
import { type DirectRead, readDirectly } from "./direct_round.ts";
import { type Extract, qualityOf, resolves, withoutText } from "./extract.ts";
import { checkOfExtract, checkOfOutcome } from "./link_checks.ts";

export interface ReadPlan extends ReadOptions {
  urls: string[];
  /** The first reads every URL. The others all read what it could not. */
  readers: ProviderName[];
  /** Before any of those, each page is asked of its own site. */
  direct?: boolean;
  /** The caller saves nothing, so the status of the links is not recorded either. */
  leavesNoTrace?: boolean;
  admit?: Admit<{ provider: ProviderName; urls: string[]; cost: number }>;
}

export interface Reading {
  status: "ok" | "partial" | "error";
  /** The best outcome for each distinct URL: one of the attempts' own pages, unless withheld. */
  pages: Extract[];
  attempts: ReadAttempt[];
  unresolved_urls: string[];
  /** Readers that were not asked for every URL: `admit` refused them, or the deadline came first. */
  remaining_providers: ProviderName[];
  /** Fallbacks that lack a key. */
  skipped_providers: ProviderName[];
  usage: Usage;
  /** Present if the deadline cut the work short. Says what is left. */
  out_of_time?: string;
}

export function readersFrom({ fetch }: Settings): ProviderName[] {
  return [...new Set([fetch.provider, ...fetch.providers])];
}

/** Keeps the first spelling of each page, and sets apart the URLs that no provider may see. */
export function planUrls(
  context: Context,
  urls: string[],
): { sendable: string[]; withheld: string[] } {
  const hosts = withheldHosts(context);
  const distinct = distinctPages(urls);
  const links = linksOf(context, distinct);
  const sendable = distinct.filter((url, at) =>
    ["web", "sensitive"].includes(urlKind(url, hosts)) && !links[at]?.private_host
  );
  return { sendable, withheld: distinct.filter((url) => !sendable.includes(url)) };
}

/**
 * Reads pages from their sites if the plan says so, then what is left through the first provider,
 * and then through all the others for those still without full text.
 */
export async function readPages(context: Context, plan: ReadPlan): Promise<Reading> {
  const webCall = startWebCall(context, plan.timeoutSeconds);
  const distinct = distinctPages(plan.urls);
  const direct = plan.direct ? await readDirectly(context, distinct, plan) : [];
  noteLinks(plan, () => recordDirectReads(context, direct));
  const left = plan.direct
    ? direct.filter(({ outcome }) => outcome.ask_provider).map(({ outcome }) => outcome.url)
    : distinct;
  const { sendable, withheld } = planUrls(context, left);
  const first = await readRound(webCall, plan, "primary", sendable, plan.readers.slice(0, 1));

  const open = sendable.filter((url) => !isSettled(bestFor(url, first.attempts)));
  const fallbacks = open.length > 0 ? plan.readers.slice(1) : [];
  const skipped = fallbacks.filter((name) => lacksKey(context, name, "fetch"));
  const able = fallbacks.filter((name) => !skipped.includes(name));
  const stalled = stalledReader(context, first.attempts, able);
  const second = await readRound(webCall, plan, "fallback", open, [...stalled, ...able]);

  const byProviders = [...first.attempts, ...second.attempts];
  const answers = sendable.flatMap((url) => bestFor(url, byProviders) ?? []);
  noteLinks(plan, () => recordChecks(context, answers.map(checkOfExtract)));

  const attempts = [...direct.flatMap(({ attempt }) => attempt ?? []), ...byProviders];
  const retrieved_at = context.now().toISOString();
  const pages = distinct.map((url, at): Extract => {
    const refusal = direct[at]?.outcome.status === "skipped" && direct[at].outcome.problem;
    const unsent = refusal || withheld.includes(url) ? "withheld" : "request_failed";
    return bestFor(url, attempts) ?? {
      ...withoutText({ url, provider: null, retrieved_at }, unsent),
      ...refusal && { reason: `${refusal.message} It went to no provider either.` },
    };
  });
  const unresolved = pages.filter((page) => !resolves(page)).map(({ url }) => url);
  return {
    status: unresolved.length === 0 ? "ok" : unresolved.length < pages.length ? "partial" : "error",
    pages,
    attempts,
    unresolved_urls: unresolved,
    remaining_providers: [...first.refused, ...second.refused],
    skipped_providers: skipped,
    usage: webCall.usage,
    ...context.deadline.aborted && {
      out_of_time: `${OUT_OF_TIME} Ask again for those in unresolved_urls, fewer at a time: ` +
        "one slow page holds up its batch.",
    },
  };
}

/**
 * One page that hangs costs a batch all the others. Unless a fallback reads page by page anyway, the
 * first reader is asked again in that way. With a key it is not, as the batch may have been billed.
 */
function stalledReader(
  context: Context,
  attempts: ReadAttempt[],
  fallbacks: ProviderName[],
): ProviderName[] {
  const batch = attempts
    .find(({ urls, failure }) => urls.length > 1 && failure?.error_kind === "timeout");
  if (!batch || fallbacks.some((name) => PROVIDER[name].readsPerUrl)) return [];
  const name = batch.provider as ProviderName;
  return readCredential(context, PROVIDER[name].credential) ? [] : [name];
}

async function readRound(
  webCall: WebCall,
  plan: ReadPlan,
  role: "primary" | "fallback",
  urls: string[],
  providers: ProviderName[],
): Promise<{ attempts: ReadAttempt[]; refused: ProviderName[] }> {
  if (urls.length === 0) return { attempts: [], refused: [] };
  const isSecondTry = (name: ProviderName): boolean =>
    role === "fallback" && name === plan.readers[0];
  const offers = providers.map((provider) => ({
    provider,
    urls,
    cost: readCost(provider, urls, isSecondTry(provider)),
  }));
  const { admitted, refused } = await admitRound(offers, role, plan.admit);
  const sent = await allEnded(
    admitted.map(({ provider }) =>
      attemptRead(webCall, provider, urls, plan, isSecondTry(provider))
    ),
  );
  const cutShort = admitted.filter(({ cost }, at) => sent[at]!.length < cost);
  return {
    attempts: sent.flat(),
    refused: [...refused, ...cutShort].map(({ provider }) => provider),
  };
}

/** The caller gets its pages even if the disk takes no note of their links. `doctor` says why. */
function noteLinks({ leavesNoTrace }: ReadPlan, record: () => void): void {
  try {
    if (!leavesNoTrace) record();
  } catch {
    // The links keep the status that they had.
  }
}

function recordDirectReads(context: Context, reads: DirectRead[]): void {
  // A URL with a password is not written down only to say that it was not read.
  const outcomes = reads.filter(({ outcome }) => outcome.problem?.code !== "secret");
  recordChecks(
    context,
    outcomes.map(({ outcome, attempt }) => checkOfOutcome(outcome, attempt?.pages[0]?.sha256)),
  );
  if (!reads.some(({ outcome }) => outcome.online)) return;
  const withoutHost = reads.filter(({ outcome }) => outcome.problem?.code === "no_such_host");
  confirmMissingHosts(context, withoutHost.map(({ outcome }) => outcome.url));
}

function distinctPages(urls: string[]): string[] {
  return [...Map.groupBy(urls, urlKey).values()].map(([first]) => first!);
}

/** The sort is stable, so a tie goes to the earlier reader. */
function bestFor(url: string, attempts: ReadAttempt[]): Extract | undefined {
  return attempts.flatMap(({ pages }) => pages).filter((page) => page.url === url)
    .sort((a, b) => qualityOf(b) - qualityOf(a))[0];
}

function isSettled(extract: Extract | undefined): boolean {
  return extract !== undefined && resolves(extract) && !extract.suspect;
}
