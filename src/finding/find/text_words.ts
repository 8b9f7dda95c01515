/** The words of a query as page text is searched for them: whole, in any form or spacing. */
import { anyOf, exactly, type Match } from "../../base/search/match.ts";
import { joinsOf } from "../../base/search/spacing.ts";
import type { Vocabulary } from "../../base/search/vocabulary.ts";
import {
  choicesOf,
  type Clause,
  isFunctionWord,
  textOfChoice,
} from "../../library/search/clauses.ts";
import { type Condition, isSought } from "../../library/search/query.ts";
import { exclusionOf, wholeMatchOf } from "../../library/search/requirements.ts";
import { wordsIn } from "../../pages/search/word_rule.ts";

/** Each word costs a reading of all the passages that have it. */
const MOST_WORDS = 32;

export interface Word {
  text: string;
  /** Any one of them will do. */
  choices: Clause[];
  /** The word written together with its neighbours in the query, which will do as well. */
  joins: string[];
}

/** Words such as `the` are left out, unless there are no others. */
export function soughtWords(conditions: Condition[]): Word[] {
  const all = choicesOf(conditions.filter(isSought)).flatMap((choices) =>
    choices.length > 1 ? [choices.slice(0, MOST_WORDS)] : splitRun(choices[0]!).map((one) => [one])
  );
  const joins = joinsOf(
    all.map(([first, ...others]) =>
      first!.kind === "word" && others.length === 0 ? first!.text : undefined
    ),
  );
  const words = all.map((choices, at) => ({
    text: textOfChoice(choices),
    choices,
    joins: joins[at]!,
  }));
  const distinct = [...new Map(words.map((word) => [word.text, word])).values()];
  const telling = distinct.filter(({ text }) => !isFunctionWord(text));
  return (telling.length > 0 ? telling : distinct).slice(0, MOST_WORDS);
}

/** Finds the rows of a text table that have a word. */
export function matchOfWord({ choices, joins }: Word, vocabulary: Vocabulary): Match {
  return anyOf([
    ...choices.map((clause) => wholeMatchOf(clause, vocabulary)),
    ...joins.flatMap((joined) => vocabulary.withForms(joined)).map(exactly),
  ]);
}

/** Finds the rows of a text table that have a word which stood after a minus. */
export function excludedBy(conditions: Condition[], vocabulary: Vocabulary): Match {
  return anyOf(
    conditions.filter(({ field, excluded }) => field === "text" && excluded)
      .map(({ any_of }) => exclusionOf(any_of[0]!, vocabulary)),
  );
}

function splitRun(clause: Clause): Clause[] {
  if (clause.kind !== "run") return [clause];
  return wordsIn(clause.text).map((text) => ({ kind: "phrase", text }));
}
