/** The `screening` record: it excludes the open entries whose whole text matches no query. */
import type { Database } from "../../base/storage/sqlite.ts";
import { mainScriptOf } from "../../base/text/scripts.ts";
import { plural } from "../../base/text/strings.ts";
import { screenTexts } from "../../pages/search/passages.ts";
import type { Context } from "../../settings/context.ts";
import type { Screening } from "../task/model.ts";
import { caveatsOfSource } from "../task/sources.ts";
import type { Task } from "../task/task.ts";
import { saveReview } from "./evidence.ts";
import {
  type EntryFacts,
  entryFacts,
  openGroups,
  type RecordedExclusion,
  type WhyOpen,
} from "./open_entries.ts";
import type { Fields } from "./schema.ts";
import { failedReads, whyNoText } from "./unreachable.ts";

/**
 * A text with any of these caveats may lack words that are on the page, so it cannot be screened
 * out.
 */
const PROVES_NOTHING = ["suspect", "excerpts", "supplied_by_agent", "cut"] as const;

const REOPENED = "A later screening did not settle it, so it has to be read.";

export interface RecordedScreening extends RecordedExclusion {
  /** The cautions that the report will show, while there is still time to mend them. */
  warnings?: string[];
}

export function recordScreening(
  task: Task,
  { queries, text }: Fields<"screening">,
  index: Database,
  context: Context,
): RecordedScreening {
  const entries = entryFacts(task, index);
  const search = searchAll(index, entries, queries);
  const doubtful = doubtfullyScreened(task);
  const open = entries.filter(({ id, isOpen }) => isOpen || doubtful.has(id));
  const failures = failedReads(context, open.filter((entry) => !search.wasSearched(entry)));
  const outcomes = open.map((entry) => ({
    entry,
    why: !search.wasSearched(entry)
      ? whyNoText(entry, failures)
      : search.matches(entry)
      ? "matches"
      : whyUnfit(entry),
  }));
  const screened = outcomes.filter(({ why }) => !why).map(({ entry }) => entry);
  const screening = {
    kind: "screening" as const,
    text,
    settled: screened.length,
    queries,
    matching: entries.filter(search.matchesInOurText).length,
    in_other_script: screened.filter(search.isInOtherScript).map(({ id }) => id),
  };
  const { id } = task.exclusions.add("screening-", screening);
  for (const { id: inventory_id, page } of screened) {
    saveReview(task, {
      inventory_id,
      disposition: "excluded",
      reason_code: "screened",
      exclusion_id: id,
      screened_text: { sha256: page!.sha256, retrieved_at: page!.retrieved_at },
    });
  }
  for (const { entry } of outcomes.filter(({ entry, why }) => why && doubtful.has(entry.id))) {
    saveReview(task, { inventory_id: entry.id, disposition: "blocked", text: REOPENED });
  }
  const warnings = warningsOn(screening);
  return {
    id,
    settled: screened.length,
    still_open: openGroups(outcomes.flatMap(({ entry, why }) => why ? { entry, why } : [])),
    ...warnings.length > 0 && { warnings },
  };
}

/**
 * The entries that stand screened by queries that matched nothing, or were in another script. The
 * next screening decides them afresh, so that a bad one can be mended.
 */
function doubtfullyScreened(task: Task): Set<string> {
  const screenings = task.exclusions.all().filter((each) => each.kind === "screening");
  return new Set(screenings.flatMap(({ id, matching, in_other_script }) => {
    const settled = task.reviews.where("body ->> 'exclusion_id' = ?", id)
      .map(({ inventory_id }) => inventory_id);
    return matching === 0 ? settled : [...new Set(settled).intersection(new Set(in_other_script))];
  }));
}

type Finding = "wasSearched" | "matches" | "matchesInOurText" | "isInOtherScript";

/** Searches each entry's newest text. A match in an older one that the task holds counts too. */
function searchAll(
  index: Database,
  entries: EntryFacts[],
  queries: string[],
): Record<Finding, (entry: EntryFacts) => boolean> {
  const hashesOf = ({ page, sources }: EntryFacts): string[] =>
    [page, ...sources].flatMap((text) => text?.sha256 ?? []);
  const scripts = new Set(queries.map(mainScriptOf));
  const inOtherScript = new Set<string>();
  const hashes = [...new Set(entries.flatMap(hashesOf))];
  const found = screenTexts(index, hashes, queries, ({ sha256, body }) => {
    const script = mainScriptOf(body);
    if (script && !scripts.has(script)) inOtherScript.add(sha256);
  });
  const [matching, unsearched] = [new Set(found.matching), new Set(found.unsearched)];
  return {
    wasSearched: ({ page }) => page !== undefined && !unsearched.has(page.sha256),
    matches: (entry) => hashesOf(entry).some((hash) => matching.has(hash)),
    // An agent could supply a text in which any word occurs.
    matchesInOurText: ({ page, sources }) =>
      [page, ...sources.map((source) => ({ ...source, caveats: caveatsOfSource(source) }))].some(
        (text) =>
          text?.sha256 && matching.has(text.sha256) && !text.caveats.includes("supplied_by_agent"),
      ),
    isInOtherScript: ({ page }) => inOtherScript.has(page!.sha256),
  };
}

function whyUnfit({ page, sources }: EntryFacts): WhyOpen | undefined {
  const { sha256, caveats } = page!;
  const isRejected = sources.some((each) =>
    each.sha256 === sha256 && each.review.verdict === "rejected"
  );
  return isRejected ? "rejected" : PROVES_NOTHING.find((caveat) => caveats.includes(caveat));
}

function warningsOn({ settled, matching, in_other_script }: Omit<Screening, "id">): string[] {
  const cure = "The report will say so at its top, unless you screen again with better queries.";
  const foreign = plural(in_other_script.length, "screened page is", "screened pages are");
  return [
    ...settled > 0 && matching === 0 ? [`These queries match no page at all. ${cure}`] : [],
    ...in_other_script.length > 0 ? [`${foreign} in a script that no query uses. ${cure}`] : [],
  ];
}
