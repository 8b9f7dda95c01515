/**
 * The word rule: a passage matches a query if it holds all of the query's words, in any order and
 * any form or script. Words in double quotes must stand side by side, as written.
 */
import { UserError } from "../../base/errors.ts";
import { say, tool } from "../../base/message.ts";
import { allOf, anyOf, exactly, inColumn, type Match, sequence } from "../../base/search/match.ts";
import { variantsOf } from "../../base/search/variants.ts";
import { Vocabulary } from "../../base/search/vocabulary.ts";
import type { Database } from "../../base/storage/sqlite.ts";
import { fold } from "../../base/text/fold.ts";
import { characterCount } from "../../base/text/strings.ts";
import { isUnspaced, piecesOf, termsOf } from "../../base/text/terms.ts";
import { PASSAGE_TERMS } from "../index/schema.ts";

const QUOTED = /["“]([^"“”]*)["”]/;
/** The dictionary of `Intl` breaks up many words of three characters, such as 数据库. */
const LONGEST_UNSPLIT_RUN = 3;

/** Matches the passages that hold all the words of a query. */
export function allWordsOf(index: Database, query: string): Match {
  const words = wordMatches(index, query);
  if (words.length > 0) return inColumn("body", allOf(words));
  // Matching nothing would let a caller conclude that no page says it.
  throw new UserError(
    say`The query ${JSON.stringify(query)} holds no word. To look for signs, use
      ${tool("search_archive")}.`,
  );
}

function wordMatches(index: Database, query: string): Match[] {
  const vocabulary = new Vocabulary(index, PASSAGE_TERMS);
  const inAnyForm = (word: string): Match =>
    anyOf([
      ...variantsOf(word).map((variant) => sequence(termsOf(variant))),
      ...vocabulary.formsOf(word).map(exactly),
    ]);
  // Splitting at a pattern with one group puts what was quoted at the odd places.
  const matches = fold(query).split(QUOTED).flatMap((part, at) => {
    if (at % 2 === 0) return wordsIn(part).map(inAnyForm);
    const terms = termsOf(part);
    return terms.length > 0 ? [sequence(terms)] : [];
  });
  return [...new Set(matches)];
}

/** The words of folded text. A long run of unspaced characters is split by a dictionary. */
export function wordsIn(folded: string): string[] {
  return piecesOf(folded).flatMap(({ text }) => {
    if (!isUnspaced(text) || characterCount(text) <= LONGEST_UNSPLIT_RUN) return [text];
    const segments = new Intl.Segmenter("zh", { granularity: "word" }).segment(text);
    return [...segments].map(({ segment }) => segment);
  });
}
