/**
 * Scores the best few bookmarks again, with their terms at hand. FTS5 measures the length of a whole
 * row rather than of its title, and takes a rare variant of a word for a better match than the word.
 */
import { COLUMN_WEIGHTS } from "../sources/text_index.ts";
import type { BookmarkIndex } from "./bookmark_index.ts";
import { matchOf, type Requirement, wayOf, WORTH } from "./requirements.ts";

const WEIGHTS = Object.values(COLUMN_WEIGHTS);
/** How many terms a column of ordinary length has. */
const USUAL_TERMS = Object.values(
  { title: 8, spellings: 8, tags: 3, note: 16, folder: 4, url: 8 } satisfies typeof COLUMN_WEIGHTS,
);
const LENGTH_EFFECT = 0.75;
/** The weight at which a column has half of the greatest strength. */
const HALF_SATURATION = 2;

/** What a title adds to a score, as a share of it. People remember titles. */
const BONUS = { everyWord: 1, wordsInOrder: 0.04, charactersInOrder: 0.6 };

/**
 * Gives a function that scores a bookmark's columns. It is BM25 with a length for each column, and
 * each requirement counts once, in the way and the column that are worth most.
 */
export function scorer(
  bookmarks: BookmarkIndex,
  requirements: Requirement[],
  queryTerms: string[],
): (columns: string[]) => number {
  const rarities = requirements
    .map((requirement) => requirements.length > 1 ? bookmarks.rarity(matchOf(requirement)) : 1);
  const needed = requirements.filter(({ optional }) => !optional);
  const inOrder = wayOf(queryTerms, 1);
  const isOneRun = needed.length > 1 && needed.slice(1).every(({ continues }) => continues);
  const forOrder = isOneRun ? BONUS.charactersInOrder : BONUS.wordsInOrder;
  return (columns) => {
    const strengths = columns.map(strengthOf);
    // Other spellings stand for words of the title, so the title's length counts for them.
    strengths[1] = strengths[0]! * WORTH.otherSpacing;
    const score = requirements.reduce((sum, { ways }, at) => {
      const worths = ways.flatMap(({ isIn, worth }) =>
        columns.map((column, place) => isIn(column) ? worth * strengths[place]! : 0)
      );
      return sum + rarities[at]! * Math.max(...worths);
    }, 0);
    const [title = "", spellings = ""] = columns;
    const share = needed.filter((requirement) => meets(requirement, [title, spellings])).length /
      needed.length;
    return score * (1 + BONUS.everyWord * share ** 2 + (inOrder.isIn(title) ? forOrder : 0));
  };
}

/** What a bookmark lacks, with neighbouring characters put together again. */
export function missingTerms(requirements: Requirement[], columns: string[]): string[] {
  const missing: string[] = [];
  let lastWasMissing = false;
  for (const requirement of requirements) {
    const { text, continues, optional } = requirement;
    const lacks = !optional && !meets(requirement, columns);
    if (lacks) missing.push(continues && lastWasMissing ? missing.pop() + text : text);
    lastWasMissing = lacks;
  }
  return missing;
}

function meets({ ways }: Requirement, columns: string[]): boolean {
  return ways.some(({ isIn }) => columns.some(isIn));
}

/** From 0 towards 1: more in a weightier column, and less in a longer one. */
function strengthOf(column: string, place: number): number {
  const length = (column.split(" ").length - 2) / USUAL_TERMS[place]!;
  const weight = WEIGHTS[place]! / (1 - LENGTH_EFFECT + LENGTH_EFFECT * length);
  return weight / (weight + HALF_SATURATION);
}
