/** The words of a query as page text is searched for them: whole, in any form or spacing. */
import { anyOf, type Match } from "../../base/search/match.ts";
import type { Vocabulary } from "../../base/search/vocabulary.ts";
import { type Clause, clausesOf, isFunctionWord } from "../../library/search/clauses.ts";
import { type Condition, isSought } from "../../library/search/query.ts";
import { asOneClause, exclusionOf, wholeMatchOf } from "../../library/search/requirements.ts";
import { wordsIn } from "../../pages/search/word_rule.ts";

/** Each word costs a reading of all the passages that have it. */
const MOST_WORDS = 32;

export interface Word {
  text: string;
  /** Any one of them will do. */
  choices: Clause[];
}

/** Words such as `the` are left out, unless there are no others. */
export function soughtWords(conditions: Condition[]): Word[] {
  const words = conditions.filter(isSought).flatMap(({ any_of }) =>
    any_of.length > 1
      ? [any_of.flatMap(asOneClause).slice(0, MOST_WORDS)]
      : clausesOf(any_of[0]!).flatMap(splitRun).map((clause) => [clause])
  ).filter((choices) => choices.length > 0)
    .map((choices) => ({ text: choices.map(({ text }) => text).join(" OR "), choices }));
  const distinct = [...new Map(words.map((word) => [word.text, word])).values()];
  const telling = distinct.filter(({ text }) => !isFunctionWord(text));
  return (telling.length > 0 ? telling : distinct).slice(0, MOST_WORDS);
}

/** Finds the rows of a text table that have a word. */
export function matchOfWord({ choices }: Word, vocabulary: Vocabulary): Match {
  return anyOf(choices.map((clause) => wholeMatchOf(clause, vocabulary)));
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
