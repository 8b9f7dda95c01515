import type { Database } from "../../base/storage/sqlite.ts";
import { isUnspaced, pairsOf, piecesOf } from "./old_terms.ts";
import { Hits, inAll, totalScore } from "./hits.ts";
import { rowOf, weightOf } from "./postings.ts";
import { type Clause, sequencePattern } from "./query.ts";
import { nearSpellings } from "./spelling.ts";
import { Texts } from "./texts.ts";
import { type Entry, Vocabulary } from "./vocabulary.ts";
import { rarity, saturate } from "./weights.ts";
import { formTest, reachOf, rootOf } from "./words.ts";

/** What each way of matching is worth, beside the very word. */
const WORTH = {
  otherForm: 0.98,
  startOfWord: 0.7,
  insideWord: 0.6,
  otherSpelling: 0.7,
  otherPunctuation: 0.8,
  loneCharacter: 0.3,
};

/**
 * - `loose` also tries near spellings of a word that matches nothing, and the pieces of a compound
 *   or a run apart
 * - `loosest` also tries them for a word that is only found inside others
 */
export type Leniency = "strict" | "loose" | "loosest";

/** Something that a bookmark must have to match in full. */
export interface Requirement {
  text: string;
  hits: Hits;
  /** A character that continues the one before it, and is reported together with it. */
  continues?: boolean;
  /** Only adds to the score. */
  optional?: boolean;
  /** Near spellings that stand in for the text. */
  corrections?: string[];
}

/** Finds and scores the bookmarks for each clause of a query. Good for one transaction. */
export class Matcher {
  readonly vocabulary: Vocabulary;
  readonly texts: Texts;
  readonly #size: { lastRow: number; bookmarks: number };
  readonly #words = new Map<string, { hits: Hits; known: boolean }>();
  readonly #spellings = new Map<string, Entry[]>();

  constructor(index: Database) {
    this.vocabulary = new Vocabulary(index);
    this.texts = new Texts(index);
    this.#size = index.get(
      `SELECT (SELECT coalesce(max(id), 0) FROM items) AS lastRow,
         (SELECT total(bookmarks) FROM sections) AS bookmarks`,
    )!;
  }

  match({ kind, text }: Clause, leniency: Leniency): Requirement[] {
    const loosely = leniency !== "strict";
    switch (kind) {
      case "word":
        return [this.#corrected(text, leniency)];
      case "compound": {
        const apart = loosely ? piecesOf(text) : [];
        const helpers = apart
          .map(({ text }) => ({ text, hits: this.#word(text).hits, optional: true }));
        return [{ text, hits: this.#compound(text) }, ...helpers];
      }
      case "run":
        return this.#run(text, loosely);
      case "phrase":
        return [{ text, hits: this.#phrase(text) }];
      case "signs": {
        const hits = this.noHits();
        for (const row of this.texts.scan(text)) hits.offer(row, 1);
        return [{ text, hits }];
      }
    }
  }

  noHits(): Hits {
    return new Hits(this.#size.lastRow);
  }

  /** A word, its other forms, and the words that it is part of. `known` means as a whole word. */
  #word(word: string): { hits: Hits; known: boolean } {
    return this.#words.getOrInsertComputed(word, () => {
      const { vocabulary } = this;
      const root = rootOf(word), reach = reachOf(word);
      const forms = root === undefined ? [] : vocabulary.startingWith(root, formTest(word));
      const whole = [...vocabulary.exactly(word), ...forms];
      const hits = this.#score(whole, (term) => term === word ? 1 : WORTH.otherForm);
      if (reach !== "nowhere") {
        const longer = reach === "start"
          ? vocabulary.startingWith(word)
          : vocabulary.containing(word);
        this.#score(longer, (term) => partWorth(word, term), hits);
      }
      return { hits, known: whole.length > 0 };
    });
  }

  #corrected(text: string, leniency: Leniency): Requirement {
    const { hits, known } = this.#word(text);
    const found = hits.rows.length > 0;
    if (known || leniency === "strict" || leniency === "loose" && found) return { text, hits };
    // `rfc9110` for `RFC 9110`.
    const spaced = text.replace(/(?<=[a-z])(?=\d)|(?<=\d)(?=[a-z])/g, " ");
    if (spaced !== text && !found) return { text, hits: this.#phrase(spaced) };
    const near = this.#spellings.getOrInsertComputed(
      text,
      () => nearSpellings(this.vocabulary, text),
    );
    const corrected = this.#score(near, () => WORTH.otherSpelling);
    for (const row of hits.rows) corrected.offer(row, hits.score(row));
    return { text, hits: corrected, corrections: near.map(({ term }) => term) };
  }

  /**
   * A run may be several words, in any order, so each character is a requirement of its own. It is
   * met by a bookmark that has it beside one of its neighbours in the query.
   */
  #run(run: string, loosely: boolean): Requirement[] {
    const pairs = pairsOf(run).map((pair) => this.vocabulary.exactly(pair));
    return [...run].map((character, at) => {
      const alone = loosely || pairs.length === 0 ? this.vocabulary.startingWith(character) : [];
      const hits = this.#score(alone, () => pairs.length === 0 ? 1 : WORTH.loneCharacter);
      for (const { postings } of pairs.slice(Math.max(0, at - 1), at + 1).flat()) {
        const share = rarity(postings.length, this.#size.bookmarks) / 2;
        for (const held of postings) hits.add(rowOf(held), share * saturate(weightOf(held)));
      }
      return { text: character, hits, continues: at > 0 };
    });
  }

  #phrase(phrase: string): Hits {
    const parts = piecesOf(phrase).flatMap(({ text }) => {
      if (!isUnspaced(text)) return [this.vocabulary.exactly(text)];
      const pairs = pairsOf(text).map((pair) => this.vocabulary.exactly(pair));
      return pairs.length > 0 ? pairs : [this.vocabulary.startingWith(text)];
    });
    const pattern = sequencePattern(phrase, { whole: true });
    // The pattern decides, so the rarest few parts are enough to find and score the candidates.
    const rarest = parts.sort((a, b) => holders(a) - holders(b)).slice(0, 8);
    return this.#verify(rarest.map((part) => this.#score(part)), (text) => +pattern.test(text));
  }

  #compound(compound: string): Hits {
    const words = piecesOf(compound).map(({ text }) => text);
    // A short first word may be the end of a longer one, as in `v1.0.21`.
    const telling = words.filter((word, at) => at > 0 || word.length > 2).slice(0, 8);
    const whole = sequencePattern(compound, { whole: true });
    const part = sequencePattern(compound, { whole: false });
    const hits = this.#verify(telling.map((word) => this.#word(word).hits), (text) => {
      if (whole.test(text)) return text.includes(compound) ? 1 : WORTH.otherPunctuation;
      return part.test(text) ? WORTH.insideWord : 0;
    });
    // `wi-fi` for `WiFi`.
    const joined = /\d\D+\d/.test(compound) ? [] : this.vocabulary.exactly(words.join(""));
    return this.#score(joined, () => WORTH.otherPunctuation, hits);
  }

  /** The rows that have every part and whose text is worth something. */
  #verify(parts: Hits[], worthOf: (text: string) => number): Hits {
    const hits = this.noHits();
    for (const row of Float64Array.from(inAll(parts)).sort()) {
      const worth = worthOf(this.texts.get(row));
      if (worth > 0) hits.offer(row, worth * totalScore(parts, row));
    }
    return hits;
  }

  /** BM25 for terms that stand for one another, so that a rare variant is worth no more. */
  #score(
    entries: Entry[],
    worthOf: (term: string) => number = () => 1,
    hits = this.noHits(),
  ): Hits {
    const together = rarity(holders(entries), this.#size.bookmarks);
    for (const { term, postings } of entries) {
      const worth = together * worthOf(term);
      for (const held of postings) hits.offer(rowOf(held), worth * saturate(weightOf(held)));
    }
    return hits;
  }
}

function holders(entries: Entry[]): number {
  return entries.reduce((sum, { postings }) => sum + postings.length, 0);
}

function partWorth(part: string, word: string): number {
  const place = word.startsWith(part) ? WORTH.startOfWord : WORTH.insideWord;
  return place * (part.length / word.length) ** 0.15;
}
