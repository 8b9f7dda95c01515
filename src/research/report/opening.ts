/** What the top of both reports says about how the work was done, as plain text. */
import { groupDigits } from "../../base/text/strings.ts";
import type { Reading } from "../task/model.ts";
import type { Outline } from "./outline.ts";

/** Such as "Completed: 20 read, 1,254 screened, 26 unreachable". */
export function outcomeLine({ tally, words, data }: Outline): string {
  const counts = tally.map(({ standing, count }) => (
    `${groupDigits(count)} ${words.standing[standing]}`
  ));
  const status = words.status[data.conclusion.status];
  return data.inventory.length > 0 ? status + words.colon + counts.join(words.comma) : status;
}

/** How much of each page the agent was shown. A caution says so where that is unknown. */
export function readingLine({ data, words }: Outline): string | undefined {
  const ways = Object.entries(data.coverage.reading ?? {}).filter(([, count]) => count > 0)
    .map(([way, count]) => words.reading[way as Reading](count));
  return ways.length > 0 ? words.shown + words.colon + ways.join(words.comma) : undefined;
}

export function cautionLines({ data, words }: Outline): string[] {
  return data.coverage.cautions.map(({ code, count }) => words.cautions[code](count));
}

export interface ScreeningNote {
  /** How many pages it stands for, and that they were searched and not read. */
  finding: string;
  queries: string[];
  /** The agent's reason for these queries. */
  text: string;
}

/** The screenings that still settle any page. */
export function screeningNotes({ data, words }: Outline): ScreeningNote[] {
  const settled = Map.groupBy(data.inventory_reviews, ({ exclusion_id }) => exclusion_id);
  return data.bulk_exclusions.filter((each) => each.kind === "screening")
    .filter(({ id }) => settled.has(id))
    .map(({ id, queries, text }) => (
      { finding: words.screened(settled.get(id)!.length), queries, text }
    ));
}
