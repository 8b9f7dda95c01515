import type { Database } from "../../base/storage/sqlite.ts";
import { prefixOf } from "./old_terms.ts";
import { type Posting, skipLists, unpackList } from "./postings.ts";
import { readShelf, type Shelf } from "./shelves.ts";

export interface Entry {
  term: string;
  postings: Posting[];
}

/** Passes over the shelves of markers and of unspaced characters, whose prefix is one character. */
const HOLDS_WORDS = "prefix NOT GLOB '=*' AND length(prefix) = 2";

/** Looks terms up in the index. Good for one transaction. */
export class Vocabulary {
  readonly #index: Database;
  readonly #shelves = new Map<string, Shelf | undefined>();

  constructor(index: Database) {
    this.#index = index;
  }

  exactly(term: string): Entry[] {
    return this.#entries(prefixOf(term), term, (found) => found === term);
  }

  /** The terms that begin with two or more letters, or with an unspaced character. */
  startingWith(start: string, accepts: (term: string) => boolean = () => true): Entry[] {
    return this.#entries(prefixOf(start), start, (term) => term.startsWith(start) && accepts(term));
  }

  /** The words that hold two or more `letters` anywhere. */
  containing(letters: string): Entry[] {
    // A word has no character that GLOB takes for a wildcard.
    return this.#index.column<string>(
      `SELECT prefix FROM search_terms WHERE ${HOLDS_WORDS} AND terms GLOB ?`,
      `*${letters}*`,
    ).flatMap((prefix) => this.#entries(prefix, letters, () => true));
  }

  /** The terms on every shelf whose prefix fits one of some GLOB patterns. */
  termsOn(patterns: string[]): string[] {
    return this.#index.column<string>(
      `SELECT terms FROM search_terms WHERE prefix IN (
         SELECT prefix FROM search_terms, json_each(?) WHERE prefix GLOB value)`,
      JSON.stringify(patterns),
    ).join(" ").split(" ");
  }

  /** Finds terms by a part of them, so that the rest of the shelf is never split or unpacked. */
  #entries(prefix: string, part: string, accepts: (term: string) => boolean): Entry[] {
    const shelf = this.#shelves.getOrInsertComputed(prefix, () => readShelf(this.#index, prefix));
    if (!shelf) return [];
    const { terms, postings } = shelf;
    const entries: Entry[] = [];
    let termStart = 0, listStart = 0;
    for (let at = terms.indexOf(part); at >= 0; at = terms.indexOf(part, at)) {
      const start = terms.lastIndexOf(" ", at) + 1;
      const space = terms.indexOf(" ", at);
      at = space < 0 ? terms.length : space;
      const term = terms.slice(start, at);
      if (!accepts(term)) continue;
      listStart = skipLists(postings, listStart, countSpaces(terms, termStart, start));
      termStart = start;
      entries.push({ term, postings: unpackList(postings, listStart) });
    }
    return entries;
  }
}

function countSpaces(text: string, start: number, end: number): number {
  let count = 0;
  for (let at = start; at < end; at++) if (text.charCodeAt(at) === 0x20) count++;
  return count;
}
