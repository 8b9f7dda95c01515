/**
 * The word rule: a passage matches a query if it holds all of the query's words, in any order and
 * any form, script or spacing. Words in double quotes must stand side by side, as written. Of two
 * words with `OR` between them, one is enough.
 */
import { UserError } from "../../base/errors.ts";
import { say, tool } from "../../base/message.ts";
import { allOf, anyOf, exactly, inColumn, type Match, sequence } from "../../base/search/match.ts";
import { joinsOf, splitsOf } from "../../base/search/spacing.ts";
import { variantsOf } from "../../base/search/variants.ts";
import { Vocabulary } from "../../base/search/vocabulary.ts";
import type { Database } from "../../base/storage/sqlite.ts";
import { fold } from "../../base/text/fold.ts";
import { characterCount } from "../../base/text/strings.ts";
import { isUnspaced, piecesOf, termsOf } from "../../base/text/terms.ts";
import { PASSAGE_TERMS } from "../index/schema.ts";

const PHRASE_OR_WORD = /["“][^"“”]*["”]|[^\s"“”]+/g;
const PHRASE = /^["“]/;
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

/** One match for each thing that a passage must hold. */
function wordMatches(index: Database, query: string): Match[] {
  const vocabulary = new Vocabulary(index, PASSAGE_TERMS);
  const isGerman = /[äöüß]/i.test(query.normalize());
  const inAnyForm = (word: string, joins: string[]): Match =>
    anyOf([
      ...variantsOf(word).map((variant) => sequence(termsOf(variant))),
      ...splitsOf(word, vocabulary).map((words) => sequence(words)),
      ...[
        ...vocabulary.formsOf(word),
        ...isGerman ? vocabulary.formsOf(word, "german") : [],
        ...joins.flatMap((joined) => vocabulary.withForms(joined)),
      ].map(exactly),
    ]);
  const matchesOf = (typed: string): Match[] => {
    const folded = fold(typed), words = wordsIn(folded), joins = joinsOf(words);
    if (PHRASE.test(typed)) return words.length > 0 ? [sequence(termsOf(folded))] : [];
    return words.map((word, at) => inAnyForm(word, joins[at]!));
  };
  const matches = stretchesOf(query).flatMap((choices) => {
    const ways = choices.map(matchesOf).filter((words) => words.length > 0);
    return ways.length > 1 ? [anyOf(ways.map(allOf))] : ways.flat();
  });
  return [...new Set(matches)];
}

/**
 * Cuts a query into phrases and stretches of plain words. What `OR` joins shares one list, so that
 * `fast red fox OR "grey wolf"` gives `[fast red]` and `[fox, "grey wolf"]`.
 */
function stretchesOf(query: string): string[][] {
  const chunks = query.match(PHRASE_OR_WORD) ?? [], groups: string[][] = [];
  for (let at = 0; at < chunks.length; at++) {
    const isOr = chunks[at] === "OR" && at > 0 && at < chunks.length - 1;
    if (isOr) groups.at(-1)!.push(chunks[++at]!);
    else groups.push([chunks[at]!]);
  }
  const isPlain = (group?: string[]): boolean => group?.length === 1 && !PHRASE.test(group[0]!);
  const stretches: string[][] = [];
  for (const group of groups) {
    if (isPlain(group) && isPlain(stretches.at(-1))) stretches.at(-1)![0] += ` ${group[0]}`;
    else stretches.push(group);
  }
  return stretches;
}

/** The words of folded text. A long run of unspaced characters is split by a dictionary. */
export function wordsIn(folded: string): string[] {
  return piecesOf(folded).flatMap(({ text }) => {
    if (!isUnspaced(text) || characterCount(text) <= LONGEST_UNSPLIT_RUN) return [text];
    const segments = new Intl.Segmenter("zh", { granularity: "word" }).segment(text);
    return [...segments].map(({ segment }) => segment);
  });
}
