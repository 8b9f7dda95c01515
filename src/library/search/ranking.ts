import { allOf, anyOf, inColumn, type Match } from "../../base/search/match.ts";
import type { Database } from "../../base/storage/sqlite.ts";
import { termsOf } from "../../base/text/terms.ts";
import { similarityKey } from "../sources/addresses.ts";
import { foldField } from "../sources/text_index.ts";
import { BookmarkIndex } from "./bookmark_index.ts";
import { rowsHolding } from "./literal.ts";
import { type Clause, parseQuery } from "./query.ts";
import { matchOf, type Requirement, requirementsOf, wayOf, WORTH } from "./requirements.ts";
import { columnOf, type Scope } from "./scope.ts";
import { missingTerms, scorer } from "./scoring.ts";
import { nearSpellings } from "./spelling.ts";

export interface Correction {
  typed: string;
  tried: string[];
}

export interface Ranking {
  total: number;
  corrections: Correction[];
  /** The first `count` rows, best first. A longer list starts with the shorter one. */
  best(count: number): number[];
  /** For each of some rows, what it lacks of the query. */
  missingTerms(rows: number[]): string[][];
}

/** Words and characters beyond these are left out of a query. */
const MOST_REQUIREMENTS = 64;
/** The best pages are scored again, and their further bookmarks are put after them. */
const PAGES_SCORED = 100;
const ROWS_READ_FOR_PAGES = 400;

/** Ranks the bookmarks in a scope for one query. Good for one transaction. */
export class Ranker {
  readonly #index: Database;
  readonly #scope: Scope;
  readonly #bookmarks: BookmarkIndex;
  readonly #folded: string;
  readonly #clauses: { clause: Clause; requirements: Requirement[] }[] = [];

  constructor(index: Database, query: string, scope: Scope) {
    this.#index = index;
    this.#scope = scope;
    this.#bookmarks = new BookmarkIndex(index, scope);
    this.#folded = foldField(query).trim();
    let room = MOST_REQUIREMENTS;
    for (const clause of parseQuery(query)) {
      if (room === 0) break;
      const requirements = requirementsOf(clause, this.#bookmarks.vocabulary).slice(0, room);
      this.#clauses.push({ clause, requirements });
      room -= requirements.length;
    }
  }

  /** The bookmarks that have everything asked for, after those whose title is the query. */
  fullMatches(): Ranking {
    if (this.#clauses.length === 0) return this.#signs();
    const requirements = this.#clauses.flatMap(({ requirements }) => requirements);
    const titled = this.#sameTextFirst(this.#bookmarks.titled(termsOf(this.#folded)));
    return this.#ranking(requirements, allOf(requirements.map(matchOf)), titled);
  }

  /** Those with everything in a near spelling or in pieces; else those with some of it. */
  closeMatches(): Ranking {
    const corrections: Correction[] = [];
    const requirements = this.#clauses.flatMap(({ clause, requirements }) => {
      const tried = clause.kind === "word" ? this.#spellingsOf(requirements[0]!) : [];
      if (tried.length > 0) corrections.push({ typed: clause.text, tried });
      return loosened(clause, requirements, tried);
    });
    const everything = allOf(requirements.filter(({ optional }) => !optional).map(matchOf));
    const whole = this.#ranking(requirements, everything);
    const anything = anyOf(requirements.map(matchOf));
    return { ...whole.total > 0 ? whole : this.#ranking(requirements, anything), corrections };
  }

  #spellingsOf({ text, ways }: Requirement): string[] {
    const wholeWords = ways.filter(({ worth }) => worth >= WORTH.otherForm);
    const isKnown = this.#bookmarks.holders(matchOf({ ways: wholeWords })) > 0;
    return isKnown ? [] : nearSpellings(this.#bookmarks, text);
  }

  #ranking(requirements: Requirement[], match: Match, titled: number[] = []): Ranking {
    const bookmarks = this.#bookmarks;
    const total = titled.length + bookmarks.count(match, titled);
    // BM25 alone would let rare longer words crowd out the titles that have the very words.
    const inTitle = requirements.filter(({ optional }) => !optional).map(({ ways }) =>
      inColumn("title", matchOf({ ways: ways.filter(({ worth }) => worth >= WORTH.otherSpelling) }))
    );
    return {
      total,
      corrections: [],
      best: (count) => {
        const wanted = Math.min(total, Math.max(count, ROWS_READ_FOR_PAGES));
        let rows = titled;
        for (const tier of [allOf(inTitle), match]) {
          if (rows.length < wanted) rows = [...new Set(rows.concat(bookmarks.best(tier, wanted)))];
        }
        return this.#reordered(rows, requirements, new Set(titled)).slice(0, count);
      },
      missingTerms: (rows) =>
        bookmarks.columnsOf(rows).map((columns, at) =>
          titled.includes(rows[at]!) ? [] : missingTerms(requirements, columns)
        ),
    };
  }

  /** Moves one bookmark of each of the best pages to the front, in the order of their scores. */
  #reordered(rows: number[], requirements: Requirement[], titled: Set<number>): number[] {
    if (rows.length < 2) return rows;
    const pages = new Map<string, number>();
    columnOf<string>(this.#index, "url", rows.slice(0, ROWS_READ_FOR_PAGES)).forEach((url, at) => {
      if (pages.size < PAGES_SCORED) pages.getOrInsert(similarityKey(url), rows[at]!);
    });
    const firsts = [...pages.values()];
    const score = scorer(this.#bookmarks, requirements, termsOf(this.#folded));
    const scored = this.#bookmarks.columnsOf(firsts).map((columns, at) => {
      const row = firsts[at]!;
      return { row, score: titled.has(row) ? Number.MAX_VALUE : score(columns) };
    });
    return [
      ...new Set([...scored.sort((a, b) => b.score - a.score).map(({ row }) => row), ...rows]),
    ];
  }

  /** A query of punctuation alone has no terms, so it is sought in the text. */
  #signs(): Ranking {
    const signs = this.#folded.replace(/^["“](.+)["”]$/s, "$1");
    const held = signs ? this.#scope.inOrder(rowsHolding(this.#index, signs)) : [];
    return {
      total: held.length,
      corrections: [],
      best: (count) => this.#sameTextFirst(held, signs).slice(0, count),
      missingTerms: (rows) => rows.map(() => []),
    };
  }

  /** Puts titles that are the query, punctuation included, before those that only hold it. */
  #sameTextFirst(rows: number[], text = this.#folded): number[] {
    const spaced = (text: string): string => text.trim().split(/\s+/).join(" ");
    const sought = spaced(text);
    const likeness = columnOf<string>(this.#index, "title", rows)
      .map((title) => spaced(foldField(title)))
      .map((title) => Number(title === sought) + Number(title.includes(sought)));
    return [...rows.keys()].sort((a, b) => likeness[b]! - likeness[a]!).map((at) => rows[at]!);
  }
}

/** Also accepts a word's near spellings, a character away from its run, and a compound's words. */
function loosened(clause: Clause, requirements: Requirement[], spellings: string[]): Requirement[] {
  if (clause.kind === "compound") {
    const apart = termsOf(clause.text).slice(0, MOST_REQUIREMENTS)
      .map((text) => ({ text, ways: [wayOf([text], 1)], optional: true }));
    return [...requirements, ...apart];
  }
  return requirements.map((requirement) => {
    const further = clause.kind === "run"
      ? [wayOf(termsOf(requirement.text), WORTH.loneCharacter)]
      : spellings.map((spelling) => wayOf([spelling], WORTH.otherSpelling));
    return { ...requirement, ways: [...requirement.ways, ...further] };
  });
}
