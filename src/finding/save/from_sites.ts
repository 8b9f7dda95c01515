/** Reads a plan's pages from their own sites, and saves them as they arrive. */
import { sha256 } from "../../base/hash.ts";
import { confirmMissingHosts, recordChecks } from "../../pages/link_checks.ts";
import { archivePages } from "../../pages/save.ts";
import { linksOf } from "../../pages/store/links.ts";
import type { Context } from "../../settings/context.ts";
import { type Outcome, readPages } from "../../web/direct/mod.ts";
import { checkOfOutcome } from "../../web/read/link_checks.ts";
import { pageToLog } from "../../web/read/site_page.ts";
import { inBatches } from "./batches.ts";
import type { PlannedPage } from "./plan.ts";
import type { PageResult, Tally } from "./tally.ts";

/** Each write costs some flushes of the disk, and a kill loses what has not been written. */
const BATCH = { items: 50, milliseconds: 500 };

/** Gives whether any site answered at all. */
export async function saveFromSites(
  context: Context,
  root: string,
  pages: PlannedPage[],
  tally: Tally,
): Promise<boolean> {
  const planned = new Map(pages.map((page) => [page.url, page]));
  const targets = pages.map(({ url, version }) => ({ url, validators: version }));
  const withoutHost: string[] = [];
  let online = false, answered = false;
  for await (const outcomes of inBatches(readPages(context, targets), BATCH)) {
    const results = store(context, root, outcomes, planned);
    outcomes.forEach((outcome, at) => {
      tally.add(outcome.url, results[at]!, outcome.status);
      if (outcome.problem?.code === "no_such_host") withoutHost.push(outcome.url);
      online ||= outcome.online;
      answered ||= outcome.http_status !== undefined || outcome.problem?.code === "robots";
    });
  }
  if (online) confirmMissingHosts(context, withoutHost);
  linksOf(context, withoutHost).forEach((link, at) =>
    tally.correct(withoutHost[at]!, link!.status)
  );
  return answered;
}

function store(
  context: Context,
  root: string,
  outcomes: Outcome[],
  planned: Map<string, PlannedPage>,
): PageResult[] {
  const hashes = outcomes.map(({ page }) => page && sha256(page.text));
  const known = outcomes.map(({ url }) => planned.get(url)!.version?.sha256);
  const results = outcomes.map((outcome, at): PageResult => {
    if (outcome.unchanged) return "unchanged";
    if (outcome.page) return hashes[at] === known[at] ? "unchanged" : "saved";
    return outcome.status === "skipped" ? "skipped" : "no_text";
  });
  // The links go first. A page that has its text is not read again, and would stay unchecked.
  recordChecks(context, outcomes.map((one, at) => checkOfOutcome(one, hashes[at] ?? known[at])));
  const fresh = outcomes.filter((_outcome, at) => results[at] === "saved");
  if (fresh.length > 0) archivePages(context, root, fresh.map(pageToLog));
  return results;
}
