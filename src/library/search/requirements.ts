/** Turns what a query seeks into the ways in which a row of a text table can have it. */
import {
  allOf,
  anyOf,
  exactly,
  type Match,
  sequence,
  startingWith,
} from "../../base/search/match.ts";
import { variantsOf } from "../../base/search/variants.ts";
import type { Vocabulary } from "../../base/search/vocabulary.ts";
import { isLoneCharacter, termsOf } from "../../base/text/terms.ts";
import { type Clause, clausesOf, reachOf } from "./clauses.ts";
import type { Condition } from "./query.ts";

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

/** One clause of a query, or one choice between several. Only a run has several requirements. */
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
const LONGEST_JOINED_WORD = 40;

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
  const choices = sought.flatMap(({ any_of }) =>
    any_of.length > 1 ? [any_of.flatMap(asOneClause)] : clausesOf(any_of[0]!).map((one) => [one])
  ).filter((choice) => choice.length > 0);
  const byText = new Map(choices.map((all) => [all.map(({ text }) => text).join(" OR "), all]));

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
  const apart = splits(clause.text, vocabulary).map((words) => sequence(words));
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

/** Beside an operator, a run or a mixture of scripts is taken as a phrase. */
export function asOneClause(typed: string): Clause[] {
  const clauses = clausesOf(typed);
  return clauses.length > 1 ? clausesOf(`"${typed}"`) : clauses;
}

function waysOfWord(clause: Clause, vocabulary: Vocabulary): Way[] {
  return [
    ...wholeWords(clause, vocabulary),
    ...variantsOf(clause.text).flatMap((word) => longerWords(word, vocabulary)),
    ...splits(clause.text, vocabulary).map((words) => wayOf(words, WORTH.otherSpacing)),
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

/** The words that one may be typed for: `cheat sheets` for `cheatsheet`, `rfc 9110` for `rfc9110`. */
function splits(word: string, vocabulary: Vocabulary): string[][] {
  const atDigits = word.split(/(?<=[a-z])(?=\d)|(?<=\d)(?=[a-z])/);
  if (/\d/.test(word)) return atDigits.length > 1 ? [atDigits] : [];
  if (word.length < 4 || word.length > LONGEST_JOINED_WORD) return [];
  const starts = Array.from({ length: word.length - 1 }, (_, at) => word.slice(0, at + 1));
  return vocabulary.among(starts).flatMap((first) => {
    const rest = word.slice(first.length);
    return [...vocabulary.among([rest]), ...vocabulary.formsOf(rest)].map((last) => [first, last]);
  });
}

/** Lets `nodejs` meet both words of `node js`. */
function addJoinedWords(parts: Part[], vocabulary: Vocabulary): void {
  parts.slice(1).forEach((second, at) => {
    const pair = [parts[at]!, second];
    if (pair.some(({ kind }) => kind !== "word")) return;
    const words = pair.map(({ requirements }) => requirements[0]!);
    if (!canJoin(words.map(({ text }) => text))) return;
    const joined = words.map(({ text }) => text).join("");
    for (const word of [...vocabulary.among([joined]), ...vocabulary.formsOf(joined)]) {
      for (const { ways } of words) ways.push(wayOf([word], WORTH.otherSpacing));
    }
  });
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

/** Whole words in their order, also written as one: `wi-fi` finds `WiFi`. */
function waysOfPhrase(phrase: string): Way[] {
  const terms = termsOf(phrase), ways = inAnyScript(phrase, 1);
  return canJoin(terms) ? [...ways, wayOf([terms.join("")], WORTH.otherSpacing)] : ways;
}

/** Joined, `1.0` would be another number. */
function canJoin(terms: string[]): boolean {
  return terms.length > 1 && !/\d \d/.test(terms.join(" "));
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
