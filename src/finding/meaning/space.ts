/** The vectors of one library in one model, kept in memory between searches. */
import type { Database } from "../../base/storage/sqlite.ts";
import { revisionOf } from "../../pages/index/lookup.ts";
import type { ChosenModel, VectorStore } from "./store.ts";
import { type BookmarkText, bookmarkTexts, openingOf, type PageText, pageTexts } from "./texts.ts";
import { lengthOf, meanOf, type Vector } from "./vectors.ts";

/** A bookmark or a page, and what it means. */
export interface Point {
  /** The page, as `urlKey` names it. */
  key: string;
  vector: Vector;
  length: number;
}

export type BookmarkPoint = Point & { row: number };

export interface WaitingText {
  hash: string;
  /** Gives nothing if the text has turned out damaged. */
  read(pages: Database): string | undefined;
}

/** Remembers a value for as long as what it was made from stays the same. */
class Latest<Value> {
  #last?: { from: unknown[]; value: Value };

  of(from: unknown[], make: () => Value): Value {
    if (!this.#last?.from.every((part, at) => part === from[at])) {
      this.#last = { from, value: make() };
    }
    return this.#last.value;
  }
}

export class Space {
  readonly #vectors = new Map<string, Vector>();
  #newestId = 0;
  #bookmarks: BookmarkText[] = [];
  #pages = new Map<string, PageText>();
  readonly #latest = {
    bookmarks: new Latest<BookmarkText[]>(),
    pages: new Latest<Map<string, PageText>>(),
    waiting: new Latest<WaitingText[]>(),
    points: new Latest<BookmarkPoint[]>(),
  };

  constructor(private readonly store: VectorStore, private readonly model: ChosenModel) {}

  /** Takes in what has changed, also in other processes. Rows hold for this transaction only. */
  follow(library: Database, pages?: Database): this {
    const version = library.value("PRAGMA data_version");
    this.#bookmarks = this.#latest.bookmarks.of([library, version], () => bookmarkTexts(library));
    const saved = pages && this.#latest.pages.of([revisionOf(pages)], () => pageTexts(pages));
    // While nothing is saved, each call has a new, empty index.
    if (saved && saved.size + this.#pages.size > 0) this.#pages = saved;
    for (const { id, hash, vector } of this.store.since(this.model.id, this.#newestId)) {
      this.#vectors.set(hash, vector);
      this.#newestId = id;
    }
    return this;
  }

  get counts(): { bookmarks: number; pages: number } {
    return { bookmarks: this.#bookmarks.length, pages: this.#pages.size };
  }

  get hashes(): string[] {
    return [...this.#bookmarks, ...this.#pages.values()].map(({ hash }) => hash);
  }

  /** The distinct texts that have no vector yet. Bookmarks are quick, and so come first. */
  get waiting(): WaitingText[] {
    return this.#latest.waiting.of(this.#state, () => {
      const lacks = ({ hash }: { hash: string }): boolean => !this.#vectors.has(hash);
      const all: WaitingText[] = [
        ...this.#bookmarks.filter(lacks).map(({ hash, text }) => ({ hash, read: () => text })),
        ...this.#pages.values().filter(lacks)
          .map(({ hash, page }) => ({ hash, read: (pages: Database) => openingOf(pages, page) })),
      ];
      return [...new Map(all.map((text) => [text.hash, text])).values()];
    });
  }

  /** Each bookmark that has a vector. With a saved page, it lies halfway between the two. */
  get bookmarks(): BookmarkPoint[] {
    return this.#latest.points.of(
      this.#state,
      () =>
        this.#bookmarks.flatMap(({ row, key, hash }) => {
          const own = this.#vectors.get(hash), page = this.page(key)?.vector;
          const vector = own && page ? meanOf([own, page]) : own ?? page;
          return vector ? { row, key, vector, length: lengthOf(vector) } : [];
        }),
    );
  }

  page(key: string): Point | undefined {
    const vector = this.#vectors.get(this.#pages.get(key)?.hash ?? "");
    return vector && { key, vector, length: lengthOf(vector) };
  }

  get #state(): unknown[] {
    return [this.#bookmarks, this.#pages, this.#newestId];
  }
}
