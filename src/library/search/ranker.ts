import { allOf, anyOf, inColumn, type Match, sequence } from "../../base/search/match.ts";
import type { Database } from "../../base/storage/sqlite.ts";
import { termsOf } from "../../base/text/terms.ts";
import { similarityKey } from "../sources/addresses.ts";
import { foldField } from "../sources/text_index.ts";
import { BookmarkIndex } from "./bookmark_index.ts";
import { rowsHolding } from "./bookmarks.ts";
import { isFunctionWord, PASTED_URL } from "./clauses.ts";
import { isTag, narrowed } from "./operators.ts";
import { chineseFor, type Pinyin } from "./pinyin.ts";
import { type Condition, hasOperators, isSought, parseQuery, unquoted } from "./query.ts";
import { type Correction, listed, type Ranking, rankMatches, reordered } from "./ranking.ts";
import {
  exclusionOf,
  loosened,
  matchOf,
  type Part,
  partsOf,
  type Requirement,
  wayOf,
  WORTH,
} from "./requirements.ts";
import type { Scope } from "./scope.ts";
import { missingTerms } from "./scoring.ts";
import { nearSpellings } from "./spelling.ts";

/** Fewer full matches than this are followed by at most `MOST_CLOSE` close ones. */
export const FEW_MATCHES = 10;
const MOST_CLOSE = 10;
/** A bookmark that lacks one part of a query is close if the query has this many. */
const PARTS_TO_LACK_ONE = { least: 3, most: 8 };
const MOST_ROWS_OF_A_PAGE = 2000;

interface Spellings {
  /** Whether some bookmark has the word as it was typed. */
  isKnown: boolean;
  near: string[];
}

/**
 * Ranks the bookmarks for one query, in steps, so that a caller can put other results between
 * them. Good for one transaction.
 */
export class Ranker {
  /** How the query was understood. */
  readonly conditions: Condition[];
  /** The scope that was given, narrowed by the query's filters and exclusions. */
  readonly scope: Scope;
  /** Each word, phrase or choice that is sought, with the ways of finding it. */
  readonly parts: Part[];
  readonly #index: Database;
  readonly #query: string;
  readonly #terms: string[];
  readonly #bookmarks: BookmarkIndex;
  /** The bookmarks that the whole query names, by their title or their URL. */
  readonly #named: number[];
  readonly #spellings = new Map<string, Spellings>();

  /** `pinyin` comes from `pinyinFor(query)`. */
  constructor(index: Database, query: string, given: Scope, pinyin: Pinyin | undefined) {
    const all = new BookmarkIndex(index, given);
    this.#index = index;
    this.#query = query.trim();
    this.conditions = parseQuery(query, (name) => isTag(index, name));
    this.scope = narrowed(index, given, this.conditions, (t) => exclusionOf(t, all.vocabulary));
    this.#bookmarks = new BookmarkIndex(index, this.scope);
    const sought = this.conditions.filter(isSought);
    this.parts = partsOf(
      sought,
      all.vocabulary,
      (word) => pinyin ? chineseFor(all, word, pinyin) : [],
    );
    this.#terms = termsOf(foldField(sought.flatMap(({ any_of }) => any_of).join(" ")));
    this.#named = [...new Set([...this.#atPastedUrl(all), ...this.#titledExactly(all)])];
  }

  /** The bookmarks that have everything asked for, after those that the query names. */
  fullMatches(): Ranking {
    if (this.parts.length === 0) return listed(this.#withoutWords());
    const requirements = this.parts.flatMap(({ requirements }) => requirements);
    const sought = { requirements, terms: this.#terms };
    return rankMatches(this.#bookmarks, sought, everything(requirements), this.#named);
  }

  /**
   * What to show after the full matches: nothing after many, the nearest misses after a few, and
   * after none the best that can be had. Only that last case corrects a spelling.
   */
  closeMatches(full: Ranking): Ranking {
    if (full.total > 0) return this.nearMisses(full);
    const respelled = this.respelledMatches();
    return respelled.total > 0 ? respelled : this.partialMatches();
  }

  /**
   * What follows a few full matches: the bookmarks that have a word in a near spelling, that lack
   * one of several words, or that lack only words such as `the`.
   */
  nearMisses(matches: Ranking): Ranking {
    const isPointless = this.parts.length === 0 || PASTED_URL.test(this.#query);
    if (isPointless || matches.total >= FEW_MATCHES) return listed([]);
    const full = matches.best(matches.total);
    const bookmarks = this.#bookmarks;
    const strict = this.parts.map(({ requirements }) => requirements);
    const requirements = this.parts.flatMap((part) =>
      part.kind === "word" ? loosened(part, this.#spellingsOf(part).near) : part.requirements
    );
    const { least, most } = PARTS_TO_LACK_ONE;
    const lackingOne = strict.length < least || strict.length > most
      ? []
      : strict.map((_part, at) => everything(strict.toSpliced(at, 1).flat()));
    const telling = strict.flat().filter(({ text }) => !isFunctionWord(text));
    const found = [everything(requirements), everything(telling), ...lackingOne]
      .flatMap((match) => bookmarks.best(match, full.length + MOST_CLOSE));
    const close = [...new Set(found).difference(new Set(full))];
    return {
      ...listed(
        reordered(bookmarks, { requirements, terms: this.#terms }, close).slice(0, MOST_CLOSE),
      ),
      missingTerms: (rows) =>
        bookmarks.columnsOf(rows).map((columns) => missingTerms(strict.flat(), columns)),
    };
  }

  /** The bookmarks that have everything once spellings are corrected and runs are taken apart. */
  respelledMatches(): Ranking {
    return this.#loosely(everything, () => false);
  }

  /** The bookmarks that have any of the words. One that `isRight` accepts is not corrected. */
  partialMatches(isRight: (word: string) => boolean = () => false): Ranking {
    return this.#loosely(anyTellingWord, isRight);
  }

  /** Finds the titles that have something like a word: a near spelling, a longer word, a piece. */
  titlesLike(word: string): Match {
    const requirements = this.#partsOf(word).flatMap((part) =>
      loosened(part, part.kind === "word" ? this.#spellingsOf(part).near : [])
    );
    return inColumn("title", anyOf(requirements.map(matchOf)));
  }

  #partsOf(...words: string[]): Part[] {
    const conditions = words.map((word): Condition => ({ field: "text", any_of: [word] }));
    return partsOf(conditions, this.#bookmarks.vocabulary);
  }

  /** Takes a compound such as `self-drivng` apart, if one of its words looks mistyped. */
  #apartIfMistyped(part: Part): Part[] {
    if (part.kind !== "compound") return [part];
    const words = this.#partsOf(...termsOf(part.requirements[0]!.text));
    const isMistyped = words.map((word) => this.#spellingsOf(word))
      .some(({ isKnown, near }) => !isKnown && near.length > 0);
    return isMistyped ? words : [part];
  }

  /** Ranks with near spellings allowed. `toMatch` says how many of the requirements must be met. */
  #loosely(toMatch: (needed: Requirement[]) => Match, isRight: (word: string) => boolean): Ranking {
    if (this.parts.length === 0) return listed([]);
    const corrections: Correction[] = [];
    const hints: Requirement[] = [];
    const needed = this.parts.flatMap((part) => this.#apartIfMistyped(part)).flatMap((part) => {
      if (part.kind !== "word") return loosened(part, []);
      const { text } = part.requirements[0]!, { isKnown, near } = this.#spellingsOf(part);
      if (near.length === 0) return part.requirements;
      if (isKnown || isRight(text)) {
        // The word may be right, so a bookmark with a near spelling rises, but still lacks it.
        hints.push({ text, ways: near.map((word) => wayOf([word], WORTH.hint)), optional: true });
        return part.requirements;
      }
      corrections.push({ typed: text, tried: near });
      return loosened(part, near);
    });
    const sought = { requirements: [...needed, ...hints], terms: this.#terms };
    return { ...rankMatches(this.#bookmarks, sought, toMatch(needed)), corrections };
  }

  #spellingsOf(part: Part): Spellings {
    return this.#spellings.getOrInsertComputed(
      part.requirements[0]!.text,
      () => this.#lookUpSpellings(part),
    );
  }

  #lookUpSpellings({ requirements: [word] }: Part): Spellings {
    const whole = word!.ways.filter(({ worth }) => worth >= WORTH.otherSpacing);
    const isKnown = this.#bookmarks.holders(matchOf({ ways: whole })) > 0;
    const near = nearSpellings(this.#bookmarks, word!.text, isKnown);
    // A plural is one slip away too, but it matches already and must not count twice.
    const isNew = (other: string): boolean => !word!.ways.some(({ isIn }) => isIn(` ${other} `));
    return { isKnown, near: isKnown ? near.filter(isNew) : near };
  }

  /** Filters alone list what passes them. Punctuation has no terms, so it is sought in the text. */
  #withoutWords(): number[] {
    const signs = hasOperators(this.conditions)
      ? this.conditions.filter(isSought).map(({ any_of }) => unquoted(any_of[0]!)).join(" ")
      : this.#query.replace(/^["“](.+)["”]$/s, "$1");
    const rows = this.scope.inOrder(signs ? rowsHolding(this.#index, signs) : undefined);
    const likeness = signs ? this.#likenessOf(rows, signs) : () => 0;
    return [...new Set([...this.#named, ...rows.sort((a, b) => likeness(b) - likeness(a))])];
  }

  /**
   * The bookmarks whose title is the query, even if that looks as if it had operators. After them
   * come those whose title differs from it only in punctuation.
   */
  #titledExactly(bookmarks: BookmarkIndex): number[] {
    const rows = bookmarks.titled(termsOf(foldField(this.#query)));
    const likeness = this.#likenessOf(rows, this.#query);
    return rows.filter((row) => likeness(row) === 2 || !hasOperators(this.conditions))
      .sort((a, b) => likeness(b) - likeness(a));
  }

  /** Gives 2 for a row whose title is a text, punctuation included, and 1 if the title holds it. */
  #likenessOf(rows: number[], text: string): (row: number) => number {
    const spaced = (text: string): string => foldField(text).trim().split(/\s+/).join(" ");
    const sought = spaced(text), titles = this.#bookmarks.fieldOf("title", rows).map(spaced);
    const likeness = new Map(
      titles.map((
        title,
        at,
      ) => [rows[at], Number(title === sought) + Number(title.includes(sought))]),
    );
    return (row) => likeness.get(row)!;
  }

  /** The bookmarks of the page whose URL is the query, in any of the forms that `duplicates` knows. */
  #atPastedUrl(bookmarks: BookmarkIndex): number[] {
    if (!PASTED_URL.test(this.#query)) return [];
    const key = similarityKey(this.#query);
    // A short or mobile form lacks some terms of the key, but not all of the three rarest.
    const rarest = [...new Set(termsOf(foldField(key)))].map((term) => sequence([term]))
      .map((match) => ({ match, holders: bookmarks.holders(match) }))
      .filter(({ holders }) => holders > 0).sort((a, b) => a.holders - b.holders).slice(0, 3);
    const rows = bookmarks.best(anyOf(rarest.map(({ match }) => match)), MOST_ROWS_OF_A_PAGE);
    const urls = bookmarks.fieldOf("url", rows);
    const isAsPasted = (at: number): number => Number(urls[at] === this.#query);
    return [...rows.keys()].filter((at) => similarityKey(urls[at]!) === key)
      .sort((a, b) => isAsPasted(b) - isAsPasted(a)).map((at) => rows[at]!);
  }
}

function everything(requirements: Requirement[]): Match {
  return allOf(requirements.filter(({ optional }) => !optional).map(matchOf));
}

/** A bookmark that has only the `to` of "ways to travel" is no match at all. */
function anyTellingWord(requirements: Requirement[]): Match {
  const telling = requirements.filter(({ text }) => !isFunctionWord(text));
  return anyOf((telling.length > 0 ? telling : requirements).map(matchOf));
}
