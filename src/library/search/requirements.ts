/** Turns what a query seeks into the ways in which a row of a text table can have it. */
import {
  allOf,
  anyOf,
  exactly,
  type Match,
  sequence,
  startingWith,
} from "../../base/search/match.ts";
import { canJoin, joinsOf, splitsOf } from "../../base/search/spacing.ts";
import { variantsOf } from "../../base/search/variants.ts";
import type { Vocabulary } from "../../base/search/vocabulary.ts";
import { isLoneCharacter, termsOf } from "../../base/text/terms.ts";
import { asOneClause, choicesOf, type Clause, reachOf, textOfChoice } from "./clauses.ts";
import type { Condition } from "./query.ts";

/** One way of having something that is sought, such as the word itself or its plural. */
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

/**
 * One clause of a query, or several that are joined by OR. A run of unspaced characters has a
 * requirement for each character, and every other part has just one.
 */
export interface Part {
  kind: Clause["kind"] | "choice";
  requirements: Requirement[];
}

export const WORTH = {
  otherForm: 0.95,
  otherScript: 0.9,
  otherSpacing: 0.8,
  otherSpelling: 0.7,
  startOfWord: 0.68,
  insideWord: 0.64,
  loneCharacter: 0.3,
  hint: 0.3,
};

/** Words and characters beyond these are left out of a query. */
const MOST_REQUIREMENTS = 64;
/** A part such as `ing` is inside thousands of words. The shortest are the likeliest to be meant. */
const MOST_LONGER_WORDS = 300;
const MOST_LONGER_FIRST_WORDS = 40;

/** `chineseFor` gives the runs that a word may spell in pinyin. */
export function partsOf(
  sought: Condition[],
  vocabulary: Vocabulary,
  chineseFor: (word: string) => string[] = () => [],
): Part[] {
  const waysOf = (clause: Clause): Way[] => {
    const { kind, text } = clause;
    if (kind === "compound") return waysOfCompound(text, vocabulary);
    if (kind !== "word") return waysOfPhrase(text);
    const chinese = chineseFor(text).map((run) => wayOf(termsOf(run), WORTH.otherSpelling));
    return [...waysOfWord(clause, vocabulary), ...chinese];
  };
  const byText = new Map(choicesOf(sought).map((choice) => [textOfChoice(choice), choice]));

  const parts: Part[] = [];
  let room = MOST_REQUIREMENTS;
  for (const [text, choice] of byText) {
    if (room <= 0) break;
    const kind = choice.length > 1 ? "choice" : choice[0]!.kind;
    const requirements = kind === "run"
      ? charactersOf([...text].slice(0, room))
      : [{ text, ways: choice.slice(0, room).flatMap(waysOf) }];
    parts.push({ kind, requirements });
    room -= Math.max(requirements.length, choice.length);
  }
  addJoinedWords(parts, vocabulary);
  return parts;
}

/** Finds the rows that a word or phrase after a minus rules out. Parts of words do not count. */
export function exclusionOf(typed: string, vocabulary: Vocabulary): Match {
  return allOf(
    asOneClause(typed).map((clause) =>
      matchOf({
        ways: clause.kind === "word" ? wholeWords(clause, vocabulary) : waysOfPhrase(clause.text),
      })
    ),
  );
}

/** Finds a clause in any of its forms and spacings, but not as a part of a longer word. */
export function wholeMatchOf(clause: Clause, vocabulary: Vocabulary): Match {
  if (clause.kind !== "word") return matchOf({ ways: waysOfPhrase(clause.text) });
  const apart = splitsOf(clause.text, vocabulary).map((words) => sequence(words));
  return anyOf([matchOf({ ways: wholeWords(clause, vocabulary) }), ...apart]);
}

/** Also accepts near spellings of a word, a character away from its run, and a compound's words. */
export function loosened({ kind, requirements }: Part, spellings: string[]): Requirement[] {
  if (kind === "compound") {
    const apart = termsOf(requirements[0]!.text).slice(0, MOST_REQUIREMENTS)
      .map((text) => ({ text, ways: [wayOf([text], 1)], optional: true }));
    return [...requirements, ...apart];
  }
  return requirements.map((requirement) => {
    const further = kind === "run"
      ? inAnyScript(requirement.text, WORTH.loneCharacter)
      : spellings.map((spelling) => wayOf([spelling], WORTH.otherSpelling));
    return { ...requirement, ways: [...requirement.ways, ...further] };
  });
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

function waysOfWord(clause: Clause, vocabulary: Vocabulary): Way[] {
  return [
    ...wholeWords(clause, vocabulary),
    ...variantsOf(clause.text).flatMap((word) => longerWords(word, vocabulary)),
    ...splitsOf(clause.text, vocabulary).map((words) => wayOf(words, WORTH.otherSpacing)),
  ];
}

function wholeWords({ text, german }: Clause, vocabulary: Vocabulary): Way[] {
  const forms = vocabulary.formsOf(text);
  if (german) forms.push(german, ...vocabulary.formsOf(text, "german"));
  return [...inAnyScript(text, 1), ...forms.map((form) => wayOf([form], WORTH.otherForm))];
}

function longerWords(part: string, vocabulary: Vocabulary): Way[] {
  const reach = reachOf(part);
  if (reach === "nowhere") return [];
  const isIn = (column: string): boolean => column.includes(` ${part}`);
  const atStart = { match: startingWith(part), isIn, worth: WORTH.startOfWord };
  if (reach === "start") return [atStart];
  const longer = vocabulary.holding(part).filter((word) => !word.startsWith(part));
  const match = anyOf(shortest(longer, MOST_LONGER_WORDS).map(exactly));
  return [atStart, { match, isIn: (column) => column.includes(part), worth: WORTH.insideWord }];
}

/** Lets `nodejs` meet both words of `node js`. */
function addJoinedWords(parts: Part[], vocabulary: Vocabulary): void {
  const words = parts.map(({ kind, requirements }) =>
    kind === "word" ? requirements[0] : undefined
  );
  joinsOf(words.map((word) => word?.text)).forEach((joins, at) => {
    const listed = joins.flatMap((joined) => vocabulary.withForms(joined));
    words[at]?.ways.push(...listed.map((word) => wayOf([word], WORTH.otherSpacing)));
  });
}

/**
 * Finds the words of a compound side by side. The first may end a longer word, as `1` does in
 * `v1.0.21`, and the last may start one.
 */
function waysOfCompound(compound: string, vocabulary: Vocabulary): Way[] {
  const [first = "", ...rest] = termsOf(compound);
  const longer = vocabulary.holding(first).filter((word) => word.endsWith(first));
  return [
    ...waysOfPhrase(compound),
    ...[...new Set([first, ...shortest(longer, MOST_LONGER_FIRST_WORDS)])]
      .map((word) => wayOf([word, ...rest], WORTH.insideWord, { openEnd: word === first })),
  ];
}

/** Whole words in their order, also written as one: `wi-fi` finds `WiFi`. */
function waysOfPhrase(phrase: string): Way[] {
  const terms = termsOf(phrase), ways = inAnyScript(phrase, 1);
  return canJoin(terms) ? [...ways, wayOf([terms.join("")], WORTH.otherSpacing)] : ways;
}

function inAnyScript(text: string, worth: number): Way[] {
  return variantsOf(text)
    .map((variant) =>
      wayOf(termsOf(variant), variant === text ? worth : worth * WORTH.otherScript)
    );
}

/**
 * A run may be several words, in any order, so each character is a requirement of its own. It is
 * met by a bookmark that has it beside one of its neighbours in the query.
 */
function charactersOf(run: string[]): Requirement[] {
  const terms = termsOf(run.join(""));
  const pairs = (terms.length > 1 ? terms.slice(0, -1) : terms).map((pair) => inAnyScript(pair, 1));
  return run.map((text, at) => ({
    text,
    ways: pairs.slice(Math.max(0, at - 1), at + 1).flat(),
    continues: at > 0,
  }));
}

function shortest(words: string[], count: number): string[] {
  return words.sort((a, b) => a.length - b.length).slice(0, count);
}
