/** Ranks the bookmarks that are near in meaning together with those that have some of the words. */
import { PASTED_URL } from "../../library/search/clauses.ts";
import { isQuoted, isSought, unquoted } from "../../library/search/query.ts";
import type { Ranker } from "../../library/search/ranker.ts";
import type { Scope } from "../../library/search/scope.ts";
import { markOf, type Near } from "../meaning/nearest.ts";
import type { BookmarkPoint } from "../meaning/space.ts";
import type { Tier } from "./tier.ts";

const MOST_BY_MEANING = 20;
/**
 * What a rank by meaning is worth beside the same rank by words. Meaning leads only if its nearest
 * is `CONFIDENT` and the best by words lacks most of the query, as when the languages differ.
 */
const WEIGHT = { leading: 2, following: 0.5 };
const CONFIDENT = 0.6;
/** The share of the letters that counts as most. One wrong word of three often makes up half. */
const LEAST_SHARE_LACKING = 0.6;

/** The bookmarks in a scope that are near to some words in meaning, nearest first. */
export type Nearby = (words: string, scope: Scope) => Near<BookmarkPoint>[];

/** The tiers of an answer by words, with meaning mixed into the last if they fall short. */
export function withMeaning(
  tiers: Tier[],
  ranker: Ranker,
  nearby: Nearby,
  isAlone: boolean,
): Tier[] {
  const sought = ranker.conditions.filter(isSought).flatMap(({ any_of }) => any_of);
  const earlier = tiers.slice(0, -1), last = tiers.at(-1)!;
  // A phrase in quotes or a URL asks for those very characters.
  const isLiteral = sought.some((text) => isQuoted(text) || PASTED_URL.test(text));
  const isWorded = isLiteral || earlier.some(({ total }) => total > 0);
  if (sought.length === 0 || isWorded && !isAlone) return tiers;
  const [best] = last.reasonsFor(last.best(1));
  // It has every word in its own fields, if only in a near spelling.
  if (best && !best.missing_terms && !best.match) return tiers;

  const words = sought.map(unquoted).join(" "), near = nearby(words, ranker.scope);
  const lacking = best?.missing_terms?.join("").length ?? 0;
  const leads = lacking >= words.replace(/\s/g, "").length * LEAST_SHARE_LACKING &&
    (near[0]?.similarity ?? 0) >= CONFIDENT;
  return [...earlier, fused(last, near, leads ? WEIGHT.leading : WEIGHT.following)];
}

/** Reciprocal rank fusion. A row's place is the sum of its worth in the two lists. */
function fused(words: Tier, allNear: Near<BookmarkPoint>[], weight: number): Tier {
  const near = new Map(allNear.slice(0, MOST_BY_MEANING).map((found) => [found.point.row, found]));
  const byWords = words.best(MOST_BY_MEANING);
  const scores = new Map(byWords.map((row, rank) => [row, 1 / (2 + rank)]));
  [...near.keys()].forEach((row, rank) =>
    scores.set(row, (scores.get(row) ?? 0) + weight / (2 + rank))
  );
  const head = [...scores].sort(([, a], [, b]) => b - a).map(([row]) => row);
  const worded = new Set(words.all()), added = head.filter((row) => !worded.has(row));
  return {
    total: words.total + added.length,
    best: (count) =>
      [...new Set([...head, ...count > head.length ? words.best(count) : []])].slice(0, count),
    all: () => [...worded, ...added],
    reasonsFor(rows) {
      const asked = rows.filter((row) => worded.has(row)), reasons = words.reasonsFor(asked);
      return rows.map((row) => {
        if (!worded.has(row)) return markOf(near.get(row)!);
        const reason = reasons[asked.indexOf(row)];
        return reason?.missing_terms && near.has(row) ? markOf(near.get(row)!) : reason;
      });
    },
  };
}
