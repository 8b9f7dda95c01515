/** Turns each clause of a query into the ways in which a bookmark can meet it. */
import { anyOf, exactly, type Match, sequence, startingWith } from "../../base/search/match.ts";
import type { Vocabulary } from "../../base/search/vocabulary.ts";
import { isLoneCharacter, termsOf } from "../../base/text/terms.ts";
import { type Clause, reachOf } from "./query.ts";

export interface Way {
  /** Finds the bookmarks in FTS5. */
  match: Match;
  /** Tells the same of one column, given as its terms with a space on both sides of each. */
  isIn(column: string): boolean;
  /** From 0 to 1, where 1 is the very word. */
  worth: number;
}

/** Something that a bookmark must have to match in full. */
export interface Requirement {
  text: string;
  ways: Way[];
  /** A character that continues the one before it, and is reported together with it. */
  continues?: boolean;
  /** Only adds to the score. */
  optional?: boolean;
}

export const WORTH = {
  otherForm: 0.95,
  otherSpacing: 0.8,
  otherSpelling: 0.7,
  startOfWord: 0.68,
  insideWord: 0.64,
  loneCharacter: 0.3,
};

/** A part such as `ing` is inside thousands of words. The shortest are the likeliest to be meant. */
const MOST_LONGER_WORDS = 300;
const MOST_LONGER_FIRST_WORDS = 40;

export function requirementsOf({ kind, text }: Clause, vocabulary: Vocabulary): Requirement[] {
  switch (kind) {
    case "word":
      return [{ text, ways: waysOfWord(text, vocabulary) }];
    case "compound":
      return [{ text, ways: waysOfCompound(text, vocabulary) }];
    case "phrase":
      return [{ text, ways: waysOfPhrase(text) }];
    case "run":
      return charactersOf(text);
  }
}

export function matchOf({ ways }: Pick<Requirement, "ways">): Match {
  return anyOf(ways.map(({ match }) => match));
}

/** The way of having some terms side by side. */
export function wayOf(terms: string[], worth: number, { openEnd = false } = {}): Way {
  const source = terms.map((term, at) => {
    const isOpen = isLoneCharacter(term) || openEnd && at === terms.length - 1;
    return RegExp.escape(term) + (isOpen ? "[^ ]*" : "");
  });
  const pattern = new RegExp(` ${source.join(" ")} `);
  return { match: sequence(terms, { openEnd }), isIn: (column) => pattern.test(column), worth };
}

/** The word, its other forms, and the longer words that it is part of. */
function waysOfWord(word: string, vocabulary: Vocabulary): Way[] {
  const ways = [
    wayOf([word], 1),
    ...vocabulary.formsOf(word).map((form) => wayOf([form], WORTH.otherForm)),
  ];
  const reach = reachOf(word);
  if (reach !== "nowhere") {
    const isIn = (column: string): boolean => column.includes(` ${word}`);
    ways.push({ match: startingWith(word), isIn, worth: WORTH.startOfWord });
  }
  if (reach === "anywhere") {
    const longer = vocabulary.holding(word).filter((other) => !other.startsWith(word));
    const match = anyOf(shortest(longer, MOST_LONGER_WORDS).map(exactly));
    ways.push({ match, isIn: (column) => column.includes(word), worth: WORTH.insideWord });
  }
  // `rfc9110` finds `RFC 9110`.
  const apart = word.split(/(?<=[a-z])(?=\d)|(?<=\d)(?=[a-z])/);
  return apart.length > 1 ? [...ways, wayOf(apart, WORTH.otherSpacing)] : ways;
}

/** Its words side by side. The first may end a longer word, as in `v1.0.21`, and the last start one. */
function waysOfCompound(compound: string, vocabulary: Vocabulary): Way[] {
  const [first = "", ...rest] = termsOf(compound);
  const longer = vocabulary.holding(first).filter((word) => word.endsWith(first));
  return [
    ...waysOfPhrase(compound),
    ...[...new Set([first, ...shortest(longer, MOST_LONGER_FIRST_WORDS)])]
      .map((word) => wayOf([word, ...rest], WORTH.insideWord, { openEnd: word === first })),
  ];
}

/** Whole words in their order, also written as one: `wi-fi` finds `WiFi`, but `1.0` not `10`. */
function waysOfPhrase(phrase: string): Way[] {
  const terms = termsOf(phrase), whole = wayOf(terms, 1);
  const canJoin = terms.length > 1 && !/\d \d/.test(terms.join(" "));
  return canJoin ? [whole, wayOf([terms.join("")], WORTH.otherSpacing)] : [whole];
}

/**
 * A run may be several words, in any order, so each character is a requirement of its own. It is
 * met by a bookmark that has it beside one of its neighbours in the query.
 */
function charactersOf(run: string): Requirement[] {
  const terms = termsOf(run);
  const pairs = (terms.length > 1 ? terms.slice(0, -1) : terms).map((pair) => wayOf([pair], 1));
  return [...run].map((text, at) => ({
    text,
    ways: pairs.slice(Math.max(0, at - 1), at + 1),
    continues: at > 0,
  }));
}

function shortest(words: string[], count: number): string[] {
  return words.sort((a, b) => a.length - b.length).slice(0, count);
}
