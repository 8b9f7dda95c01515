/** One BM25 ranking over bookmarks' fields and their saved text, in which any word may match. */
import { inColumn, type Match } from "../../base/search/match.ts";
import { Vocabulary } from "../../base/search/vocabulary.ts";
import type { Database } from "../../base/storage/sqlite.ts";
import { BookmarkIndex } from "../../library/search/bookmark_index.ts";
import type { Ranker } from "../../library/search/ranker.ts";
import type { Ranking } from "../../library/search/ranking.ts";
import { PASSAGE_TERMS } from "../../pages/index/schema.ts";
import { readPassages } from "../../pages/search/found_passage.ts";
import { countPassages, dampingsOf, raritiesOf } from "../../pages/search/relevance.ts";
import { WordHits } from "../../pages/search/word_hits.ts";
import { passageBonus, scoreOf, type WordPlace } from "./page_score.ts";
import { excludedBy, matchOfWord, soughtWords, type Word } from "./text_words.ts";
import { lacking, type Reason, type Tier } from "./tier.ts";

/** This many of the best pages are scored again, with a bonus for their best passage. */
const MOST_RESCORED = 100;
/** A page that lacks some words is listed only if it ranks this high. */
const LOWEST_PARTIAL_RANK = 20;
const MOST_CLOSE_BOOKMARKS = 100;

interface IndexedText {
  id: number;
  /** See `dampingsOf`. */
  damping: number;
}

interface Candidate {
  row: number;
  saved?: IndexedText;
  /** The ID of its text, if that has a word which its fields lack. */
  text?: number;
  score: number;
  /** How many of the words it has, in its fields or its text. */
  wordsHeld: number;
}

export interface TextSearch {
  library: Database;
  pages: Database;
  ranker: Ranker;
  rowsByText: Map<number, number[]>;
  /** Whether the bookmarks' own fields count. */
  withFields: boolean;
}

export class TextMatches {
  readonly #pages: Database;
  readonly #ranker: Ranker;
  readonly #bookmarks: BookmarkIndex;
  readonly #words: Word[];
  readonly #hits: WordHits;
  readonly #rarities: number[];
  /** For each word, the rows that have it in any field, and in their title. */
  readonly #inFields: { any: Set<number>; title: Set<number> }[];
  /** The bookmarks whose text has any of the words. */
  readonly #candidates: Candidate[];

  constructor({ library, pages, ranker, rowsByText, withFields }: TextSearch) {
    const vocabulary = new Vocabulary(pages, PASSAGE_TERMS);
    const bookmarks = new BookmarkIndex(library, ranker.scope);
    const holders = (match: Match): Set<number> => new Set(withFields ? bookmarks.rows(match) : []);
    this.#pages = pages;
    this.#ranker = ranker;
    this.#bookmarks = bookmarks;
    this.#words = soughtWords(ranker.conditions);
    this.#hits = new WordHits(pages, this.#words.map((word) => matchOfWord(word, vocabulary)));
    this.#inFields = this.#words.map((word) => matchOfWord(word, bookmarks.vocabulary))
      .map((match) => ({ any: holders(match), title: holders(inColumn("title", match)) }));
    // A word that is common in either place tells little, however few pages have text.
    this.#rarities = raritiesOf(pages, this.#hits.counts).map((rarity, at) =>
      withFields ? Math.min(rarity, bookmarks.rarityAmong(this.#inFields[at]!.any.size)) : rarity
    );

    const excluded = countPassages(pages, excludedBy(ranker.conditions, vocabulary));
    const texts = [...rowsByText.keys()]
      .filter((id) => !excluded.has(id) && this.#hits.counts.some((counts) => counts.has(id)));
    const dampings = dampingsOf(pages, texts);
    this.#candidates = texts.flatMap((id, at) =>
      rowsByText.get(id)!.map((row) => this.#candidate(row, { id, damping: dampings[at]! }))
    );
  }

  /** Whether no text in scope has a word that its bookmark lacks. */
  get addsNothing(): boolean {
    return this.#candidates.every(({ text }) => text === undefined);
  }

  /** Whether some page has every word, with the help of its text. */
  get hasComplete(): boolean {
    return this.#candidates.some(({ text, wordsHeld }) =>
      text !== undefined && wordsHeld === this.#words.length
    );
  }

  /** Whether any saved text has a folded word of the query. */
  knows(word: string): boolean {
    return this.#words.some(({ text }, at) => text === word && this.#hits.counts[at]!.size > 0);
  }

  /**
   * Ranks the pages that are not `listed` already, together with the bookmarks that come `close`.
   * Every page that has all the words is kept. Of the others, `partial` says which may be: none,
   * those with most of the words, or any.
   */
  tier(listed: Ranking, close: Ranking, partial: "none" | "most" | "any"): Tier {
    const earlier = new Set(listed.all()), near = new Set(close.best(MOST_CLOSE_BOOKMARKS));
    const alike = near.size > 0 ? this.#titlesLikeWords() : [];
    const all = this.#words.length;
    const fewestWords = { none: all, most: Math.floor(all / 2) + 1, any: 1 }[partial];
    const textOf = new Map(
      this.#candidates.filter(({ row }) => near.has(row)).map(({ row, saved }) => [row, saved]),
    );
    const eligible = [
      ...[...near].map((row) => this.#candidate(row, textOf.get(row), alike)),
      ...this.#candidates.filter(({ row, text, wordsHeld }) =>
        text !== undefined && wordsHeld >= fewestWords && !near.has(row) && !earlier.has(row)
      ),
    ];
    const kept = this.#ranked(eligible)
      .filter(({ row, wordsHeld }, rank) =>
        wordsHeld === all || near.has(row) || rank < LOWEST_PARTIAL_RANK
      );
    const rows = kept.map(({ row }) => row);
    return {
      total: rows.length,
      best: (count) => rows.slice(0, count),
      all: () => rows,
      reasonsFor: (some) => this.#reasonsFor(some.map((row) => kept[rows.indexOf(row)]!), close),
    };
  }

  /** `alike` has, for each word, the rows with something like it in their title. */
  #candidate(row: number, saved?: IndexedText, alike: Set<number>[] = []): Candidate {
    let wordsHeld = 0, text: number | undefined;
    const places = this.#inFields.map(({ any, title }, word): WordPlace => {
      const count = saved ? this.#hits.counts[word]!.get(saved.id) ?? 0 : 0;
      const field = title.has(row) ? "title" : any.has(row) ? "other" : undefined;
      if (field || count > 0) wordsHeld++;
      if (!field && count > 0) text = saved!.id;
      return {
        rarity: this.#rarities[word]!,
        field: field ?? (count === 0 && alike[word]?.has(row) ? "like" : undefined),
        inText: count && count / (count + saved!.damping),
      };
    });
    return { row, saved, text, wordsHeld, score: scoreOf(places) };
  }

  #titlesLikeWords(): Set<number>[] {
    return this.#words.map(({ text }) =>
      new Set(this.#bookmarks.rows(this.#ranker.titlesLike(text)))
    );
  }

  #ranked(candidates: Candidate[]): Candidate[] {
    const byScore = (a: Candidate, b: Candidate): number => b.score - a.score;
    const rest = candidates.toSorted(byScore), best = rest.splice(0, MOST_RESCORED);
    const passages = this.#hits.bestPassages(textsOf(best), this.#rarities);
    const rescored = best.map((one) => {
      const passage = passages.get(one.text!);
      return passage
        ? { ...one, score: one.score + passageBonus(passage, this.#words.length) }
        : one;
    });
    return [...rescored.sort(byScore), ...rest];
  }

  #reasonsFor(shown: Candidate[], close: Ranking): (Reason | undefined)[] {
    const best = this.#hits.bestPassages(textsOf(shown), this.#rarities);
    const queries = this.#words.map(({ text }) => text);
    return shown.map(({ row, text }) => {
      if (text === undefined) return lacking(close.missingTerms([row])[0]!);
      const [passage] = readPassages(this.#pages, text, [best.get(text)!.row], queries) ?? [];
      const missing = queries.filter((_word, at) =>
        !this.#inFields[at]!.any.has(row) && !this.#hits.counts[at]!.has(text)
      );
      return passage && { match: "text", passage, ...lacking(missing) };
    });
  }
}

function textsOf(candidates: Candidate[]): Set<number> {
  return new Set(candidates.flatMap(({ text }) => text ?? []));
}
