/** How much of each page the agent was shown, by the task's ledger. */
import type { CoverageRow, InventoryReview, Reading, Source } from "../task/model.ts";
import { readingOf, type ShownText } from "../task/store/ledger.ts";
import type { Task } from "../task/task.ts";

/** A page with several texts counts as read in the first of these ways that any of them was. */
const READINGS = ["whole", "passages", "opening", "screened", "never_shown"] as const;

export class Readings {
  readonly #byHash = new Map<string, ShownText>();
  readonly #byEntry = new Map<string, string[]>();

  constructor(private readonly task: Task) {
    for (const shown of task.ledger.all()) {
      this.#byHash.set(shown.sha256, shown);
      for (const id of shown.inventory_ids) this.#byEntry.getOrInsert(id, []).push(shown.sha256);
    }
  }

  /** A reviewed entry is judged by the texts that its review rests on, and by no other. */
  ofEntry(id: string, sources: Source[], review?: InventoryReview): Reading | undefined {
    if (review?.reason_code === "screened") return "screened";
    return this.#best(
      review?.disposition === "reviewed"
        ? hashesOf(sources.filter((source) => review.source_ids.includes(source.id)))
        : [...hashesOf(sources), ...this.#byEntry.get(id) ?? []],
    );
  }

  /** Counts the entries, and the pages that were read beyond the inventory. */
  count(rows: CoverageRow[]): Record<Reading, number> {
    const beyond = this.task.sources.where("body ->> 'inventory_ids' = '[]'");
    const readings = [
      ...rows.map(({ reading }) => reading),
      ...Map.groupBy(beyond, ({ url }) => url).values().map((each) => this.#best(hashesOf(each))),
    ];
    const counts = READINGS.map((way) => [way, readings.filter((each) => each === way).length]);
    return Object.fromEntries(counts);
  }

  #best(hashes: string[]): Reading | undefined {
    const readings: Reading[] = hashes.map((hash) => readingOf(this.#byHash.get(hash)));
    return READINGS.find((way) => readings.includes(way));
  }
}

function hashesOf(sources: Source[]): string[] {
  return sources.flatMap(({ sha256 }) => sha256 ?? []);
}
