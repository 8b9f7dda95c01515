import type { Database } from "../../base/storage/sqlite.ts";
import { isUnspaced, pairsOf, piecesOf } from "./old_terms.ts";
import { rowOf } from "./postings.ts";
import { foldField, Texts } from "./texts.ts";
import { type Entry, Vocabulary } from "./vocabulary.ts";
import { OVERLONG_TERM } from "./weights.ts";

/** Fewer letters than this are inside so many words that reading every text is quicker. */
const MIN_TELLING_LETTERS = 3;

/**
 * The rows of all bookmarks that hold `literal` in one of their fields, both sides folded. The
 * index only narrows down where to look: the text decides.
 */
export function rowsHolding(index: Database, literal: string): number[] {
  const folded = foldField(literal);
  const texts = new Texts(index);
  const vocabulary = new Vocabulary(index);
  const entries = entriesCovering(vocabulary, folded);
  if (!entries) return texts.scan(folded);
  const rows = [...entries, ...vocabulary.exactly(OVERLONG_TERM)]
    .flatMap(({ postings }) => postings.map(rowOf));
  return [...Float64Array.from(rows).sort()]
    .filter((row, at, sorted) => row !== sorted[at - 1] && texts.get(row).includes(folded));
}

/** Terms of which every text that holds `folded` has one, if it has a piece that tells enough. */
function entriesCovering(vocabulary: Vocabulary, folded: string): Entry[] | undefined {
  // What follows in the text decides whether the signs of `c++` belong to its term.
  const pieces = piecesOf(folded).map(({ text }) => text.replace(/[+#]+$/, ""))
    .sort((a, b) => b.length - a.length);
  const run = pieces.find(isUnspaced);
  if (run) {
    const pairs = pairsOf(run).map((pair) => vocabulary.exactly(pair));
    const size = ([entry]: Entry[]): number => entry?.postings.length ?? 0;
    return pairs.sort((a, b) => size(a) - size(b))[0] ?? vocabulary.startingWith(run);
  }
  const [word = ""] = pieces;
  return [...word].length < MIN_TELLING_LETTERS ? undefined : vocabulary.containing(word);
}
