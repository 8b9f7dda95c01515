/**
 * Finds signs that the work is thinner than it looks. They do not stop a task from finishing, but
 * its reader must know of them.
 */
import { plural } from "../../base/text/strings.ts";
import { isTrivialQuote } from "../../pages/quotes.ts";
import { isPartial } from "../../pages/store/saved_text.ts";
import type { Caution, CoverageRow, InventoryReview } from "../task/model.ts";
import { caveatsOfSource } from "../task/sources.ts";
import type { Task } from "../task/task.ts";

const MOST_IDS_NAMED = 5;

const READING_UNKNOWN: Caution = {
  code: "reading_unknown",
  count: 1,
  ids: [],
  message: "This task began before reading was noted, so it is unknown what the agent was shown.",
};

export function cautionsOf(task: Task, rows: CoverageRow[], reviews: InventoryReview[]): Caution[] {
  const quoting = [
    ...task.claims.all().filter(({ status }) => status === "active"),
    ...reviews.map(({ inventory_id, citations }) => ({ id: inventory_id, citations })),
  ].flatMap(({ id, citations }) => citations.map((citation) => ({ id, ...citation })));
  const reliedOn = new Set([
    ...quoting.map(({ source_id }) => source_id),
    ...reviews.flatMap((review) => review.disposition === "reviewed" ? review.source_ids : []),
  ]);
  return [
    ...task.plan.has_ledger ? [] : [READING_UNKNOWN],
    ...caution(
      "reviewed_never_shown",
      rows.filter((row) => row.disposition === "reviewed" && row.reading === "never_shown"),
      ["page was", "pages were"],
      "reviewed without any text having been shown to the agent",
    ),
    ...task.plan.has_ledger ? glimpseCaution(task, rows) : [],
    ...caution(
      "dismissed_by_supplied_text",
      reviews.filter(({ outcome = "relevant", source_ids }) =>
        outcome !== "relevant" &&
        source_ids.every((id) =>
          caveatsOfSource(task.sources.require(id)).includes("supplied_by_agent")
        )
      ).map(({ inventory_id: id }) => ({ id })),
      ["page was", "pages were"],
      "set aside by a text that the agent supplied",
    ),
    ...caution(
      "trivial_quotes",
      quoting.filter(({ quote }) => isTrivialQuote(quote)),
      ["quote is", "quotes are"],
      "too short to mean anything",
    ),
    ...caution(
      "cut_texts",
      [...reliedOn].map((id) => task.sources.require(id))
        .filter((source) => isPartial(caveatsOfSource(source))),
      ["page was", "pages were"],
      "judged by a text that is cut, or is only excerpts",
    ),
    ...caution(
      "excluded_untried",
      excludedUntried(task, rows),
      ["public URL was", "public URLs were"],
      "excluded without any try at reading",
    ),
    ...screeningCautions(task, reviews),
  ];
}

/** The program, and not the agent, found that the entry could be excluded. */
function isChecked({ reason_code }: CoverageRow): boolean {
  return reason_code === "screened" || reason_code === "unreachable";
}

/** Pages that were reviewed unseen have a caution of their own. */
function glimpseCaution(task: Task, rows: CoverageRow[]): Caution[] {
  const fit = task.ledger.fitToJudge();
  const judged = rows.filter((row) =>
    row.disposition === "reviewed"
      ? row.reading !== "never_shown"
      : row.disposition === "excluded" && !isChecked(row)
  );
  const glimpsed = judged.filter(({ id }) => {
    const hashes = task.sourcesOf(id).flatMap(({ sha256 }) => sha256 ?? []);
    return hashes.length > 0 && !hashes.some((hash) => fit.has(hash));
  });
  return caution(
    "judged_by_glimpse",
    glimpsed,
    ["page was", "pages were"],
    "judged by a few lines at most, and by no search that found anything",
  );
}

function excludedUntried(task: Task, rows: CoverageRow[]): CoverageRow[] {
  const untried = rows.filter((row) =>
    row.disposition === "excluded" && !isChecked(row) && !row.source_ids.length && !row.reading
  );
  if (untried.length === 0) return [];
  const web = task.queue.all().filter(({ url_kind }) => url_kind === "web");
  const webIds = new Set(web.map(({ id }) => id));
  return untried.filter(({ id }) => webIds.has(id));
}

/** Only the entries that a screening still settles count, so reading a page lifts its caution. */
function screeningCautions(task: Task, reviews: InventoryReview[]): Caution[] {
  const screenings = task.exclusions.all().filter((each) => each.kind === "screening");
  const settledBy = new Map(reviews.map((review) => [review.inventory_id, review.exclusion_id]));
  const fruitless = new Set(screenings.filter(({ matching }) => !matching).map(({ id }) => id));
  return [
    ...caution(
      "screening_matched_nothing",
      reviews.map(({ exclusion_id: id = "" }) => ({ id })).filter(({ id }) => fruitless.has(id)),
      ["page was", "pages were"],
      "screened with queries that match no page at all",
    ),
    ...caution(
      "screened_in_other_script",
      screenings.flatMap((screening) =>
        screening.in_other_script.filter((id) => settledBy.get(id) === screening.id)
      ).map((id) => ({ id })),
      ["page was", "pages were"],
      "screened with queries in another script than the text's",
    ),
  ];
}

function caution(
  code: Caution["code"],
  concerned: { id: string }[],
  [one, several]: [string, string],
  predicate: string,
): Caution[] {
  const count = concerned.length;
  if (count === 0) return [];
  const ids = [...new Set(concerned.map(({ id }) => id))].slice(0, MOST_IDS_NAMED);
  return [{ code, count, ids, message: `${plural(count, one, several)} ${predicate}.` }];
}
