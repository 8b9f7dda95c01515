import type { Reading } from "../model.ts";
import type { Collection } from "./collection.ts";

/** A stretch of a text, counted in characters as `offset` and passage IDs are. */
export type Part = [start: number, end: number];

/** What the agent has been shown of one text. */
export interface ShownText {
  sha256: string;
  /** In order. No two overlap or touch. */
  parts: Part[];
  /** The length of the whole text. It is unknown if only search results were shown. */
  length?: number;
  /** Some parts were chosen by a search. */
  searched?: boolean;
  /** Whether it matched, for each list of queries that it was shown for. Lists go by a digest. */
  matched?: Record<string, boolean>;
  /** The entries that it was shown for. They need not have it as a source. */
  inventory_ids: string[];
}

/** Fewer characters than these, cut out of a text at no particular place, say nothing about it. */
const LEAST_WORTH_SHOWING = 100;
/** Fewer than these tell what a page is, but not what it says. */
const LEAST_TO_JUDGE_BY = 500;

/** Which parts of each text were returned to the agent. Texts go by their hashes. */
export class Ledger {
  constructor(private readonly texts: Collection<ShownText>) {}

  note(shown: ShownText): void {
    const earlier = this.texts.find(shown.sha256);
    this.texts.put(shown.sha256, {
      sha256: shown.sha256,
      parts: merged([...earlier?.parts ?? [], ...shown.parts]),
      length: shown.length ?? earlier?.length,
      searched: shown.searched || earlier?.searched,
      matched: { ...earlier?.matched, ...shown.matched },
      inventory_ids: [...new Set([...earlier?.inventory_ids ?? [], ...shown.inventory_ids])],
    });
  }

  all(): ShownText[] {
    return this.texts.all();
  }

  wasShown(sha256: string): boolean {
    return readingOf(this.texts.find(sha256)) !== "never_shown";
  }

  /**
   * The hashes of the texts that the agent knows enough of to judge them. To have missed queries
   * that another text matched is enough, as it is for a screening.
   */
  fitToJudge(): Set<string> {
    const all = this.all();
    const searches = ({ matched = {} }: ShownText): string[] => Object.keys(matched);
    const fruitful = new Set(
      all.flatMap((shown) => searches(shown).filter((digest) => shown.matched![digest])),
    );
    const isFit = (shown: ShownText): boolean =>
      shown.searched || searches(shown).some((digest) => fruitful.has(digest)) ||
      charactersIn(shown.parts) >= Math.min(LEAST_TO_JUDGE_BY, shown.length ?? Infinity);
    return new Set(all.filter(isFit).map(({ sha256 }) => sha256));
  }

  covers(sha256: string, [start, end]: Part): boolean {
    return this.texts.find(sha256)?.parts.some(([from, to]) => from <= start && end <= to) ?? false;
  }
}

export function readingOf(shown: ShownText | undefined): Exclude<Reading, "screened"> {
  if (!shown?.parts.length) return "never_shown";
  const { parts, length, searched } = shown;
  const characters = charactersIn(parts);
  if (characters === length) return "whole";
  if (searched) return "passages";
  if (characters < LEAST_WORTH_SHOWING) return "never_shown";
  return parts.length === 1 && parts[0]![0] === 0 ? "opening" : "passages";
}

function charactersIn(parts: Part[]): number {
  return parts.reduce((sum, [start, end]) => sum + end - start, 0);
}

function merged(parts: Part[]): Part[] {
  const joined: Part[] = [];
  for (const [start, end] of parts.toSorted(([a], [b]) => a - b)) {
    const last = joined.at(-1);
    if (last && start <= last[1]) last[1] = Math.max(last[1], end);
    else if (start < end) joined.push([start, end]);
  }
  return joined;
}
