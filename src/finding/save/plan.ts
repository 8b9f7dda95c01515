/** Which of some URLs a run reads, and in what order. */
import type { Database } from "../../base/storage/sqlite.ts";
import { compareText } from "../../base/text/strings.ts";
import { urlKey } from "../../base/url.ts";
import { urlKind } from "../../base/url_privacy.ts";
import { newestPages, type SavedPage } from "../../pages/index/lookup.ts";
import { type KnownVersion, type Link, linksOf } from "../../pages/store/links.ts";
import { isDoubtful, isPartial } from "../../pages/store/saved_text.ts";
import type { Context } from "../../settings/context.ts";
import { type ProblemCode, PROBLEMS } from "../../web/direct/problems.ts";
import { withheldHosts } from "../../web/gateway/privacy.ts";

export const DAY_MS = 86_400_000;

export interface SaveOptions {
  via: "direct" | "providers";
  max_age_days?: number;
  limit?: number;
}

export interface WantedPage {
  url: string;
  /** When it was bookmarked, in milliseconds. An archived copy is sought near that time. */
  added_at?: number | null;
}

export interface PlannedPage extends WantedPage {
  link?: Link;
  hasText: boolean;
  /** The site's name for the text that we have, if that is where the text came from. */
  version?: KnownVersion;
}

export interface Plan {
  pages: PlannedPage[];
  /** Distinct URLs: those of `pages`, and those counted below. */
  urls: number;
  already_saved: number;
  /** URLs that no provider may see, or that no provider would read any better than we did. */
  not_for_providers: number;
  over_limit: number;
}

export function planSave(
  context: Context,
  index: Database,
  wanted: WantedPage[],
  options: SaveOptions,
): Plan {
  const distinct = [...Map.groupBy(wanted, ({ url }) => urlKey(url)).values()]
    .map(([first]) => first!);
  const urls = distinct.map(({ url }) => url);
  const [texts, links] = [newestPages(index, urls), linksOf(context, urls)];
  const due = distinct.flatMap((page, at): PlannedPage[] => {
    const [text, link] = [texts[at] === "damaged" ? null : texts[at], links[at]];
    const version = text && link?.version?.sha256 === text.sha256 ? link.version : undefined;
    const planned = { ...page, link, version, hasText: Boolean(text) };
    const isDue = !text || isStale(context, text, planned, options) ||
      couldBeBettered(text, planned, options);
    return isDue ? [planned] : [];
  });
  const withheld = withheldHosts(context);
  const readable = due.filter((page) => options.via === "direct" || suitsProviders(page, withheld));
  const pages = readable.sort(longestUntriedFirst).slice(0, options.limit);
  return {
    pages,
    urls: distinct.length,
    already_saved: distinct.length - due.length,
    not_for_providers: due.length - readable.length,
    over_limit: readable.length - pages.length,
  };
}

function isStale(
  { now }: Context,
  { retrieved_at }: SavedPage,
  { version }: PlannedPage,
  { max_age_days }: SaveOptions,
): boolean {
  if (max_age_days === undefined) return false;
  const lastSeen = Math.max(Date.parse(retrieved_at), Date.parse(version?.confirmed_at ?? "") || 0);
  return max_age_days === 0 || now().getTime() - lastSeen > max_age_days * DAY_MS;
}

/** A provider's cut text gets one try at its site, and a site's script shell may go to providers. */
function couldBeBettered(
  { caveats }: SavedPage,
  { link, version }: PlannedPage,
  { via }: SaveOptions,
): boolean {
  if (via === "providers") return isDoubtful(caveats) && version !== undefined;
  return (isPartial(caveats) || isDoubtful(caveats)) && link?.reader !== "direct";
}

function suitsProviders({ url, link }: PlannedPage, withheld: string[]): boolean {
  if (urlKind(url, withheld) !== "web" || link?.private_host) return false;
  if (link?.reader !== "direct" || !link.problem) return true;
  const [, askProvider] = PROBLEMS[link.problem as ProblemCode] ?? [];
  return askProvider !== false && link.status !== "dead";
}

/** So a run that was stopped, or has a limit, goes on where the last one ended. */
function longestUntriedFirst(a: PlannedPage, b: PlannedPage): number {
  const isWeb = ({ url }: PlannedPage): number => +/^https?:/i.test(url);
  return isWeb(b) - isWeb(a) || compareText(a.link?.tried_at ?? "", b.link?.tried_at ?? "");
}
