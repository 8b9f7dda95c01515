/** Opens the model and the vectors of a library, and embeds what they lack. */
import { statOf } from "../../base/storage/files.ts";
import { groupDigits, plural } from "../../base/text/strings.ts";
import { readIndex } from "../../library/sources/store.ts";
import { withPageIndex } from "../../pages/index/open.ts";
import type { Context } from "../../settings/context.ts";
import { assertUnchanged } from "./model_folder.ts";
import { ModelWorker } from "./model_worker.ts";
import { GIBBERISH, type Question, questionOf } from "./nearest.ts";
import { Space } from "./space.ts";
import { type ChosenModel, storePath, VectorStore } from "./store.ts";
import { forModel } from "./texts.ts";
import { meanOf, type Vector } from "./vectors.ts";

/** A search waits this long for new texts, once the model is loaded. A server then goes on. */
const SEARCH_WAITS_MS = 2000;
/** About a third of a second of work, which a query may have to wait for. */
const BATCH_CHARACTERS = 800;
/** Texts are read this many at a time, so that no index stays open while the model works. */
const ROUND = 500;

export class Meaning implements Disposable {
  readonly space: Space;
  readonly worker: ModelWorker;
  readonly #closed = new AbortController();
  #background?: Promise<unknown>;
  #noise?: Vector;

  constructor(readonly store: VectorStore, readonly model: ChosenModel) {
    this.space = new Space(store, model);
    this.worker = new ModelWorker(model.folder);
  }

  async questionsOf(queries: string[]): Promise<Question[]> {
    if (queries.length === 0) return [];
    const noise = this.#noise ??= meanOf(await this.worker.encode(GIBBERISH));
    const vectors = await this.worker.encode(queries.map((query) => forModel([query])));
    return vectors.map((vector, at) => questionOf(queries[at]!, vector, noise));
  }

  /** Embeds every text that has no vector, saving as it goes, and gives how many there were. */
  async catchUp(context: Context): Promise<number> {
    for (let done = 0;;) {
      const { texts, left } = await this.#nextRound(context);
      if (left === 0) return done;
      const total = done + left;
      for (const batch of batchesOf(texts)) {
        context.signal.throwIfAborted();
        context.progress(`Embedding: ${groupDigits(done)} of ${plural(total, "text")}`);
        const vectors = await this.worker.encode(batch.map(({ text }) => text));
        this.store.add(this.model.id, batch.map(({ hash }) => hash), vectors);
        done += batch.length;
      }
    }
  }

  /** As `catchUp`, but waits only a moment for it. */
  async catchUpBriefly(context: Context): Promise<void> {
    if (!this.#background) {
      if ((await this.#nextRound(context, 0)).left === 0) return;
      await this.worker.encode([]);
    }
    this.#background ??= this.catchUp({ ...context, signal: this.#closed.signal, progress() {} })
      // What stays unembedded, as on a full disk, is counted in the answer.
      .catch(() => {}).finally(() => this.#background = undefined);
    const waited = Promise.withResolvers<void>();
    const timer = setTimeout(waited.resolve, SEARCH_WAITS_MS);
    await Promise.race([this.#background, waited.promise]);
    clearTimeout(timer);
    readIndex(context, (library) => this.space.follow(library));
  }

  #nextRound(context: Context, size = ROUND): Promise<{ texts: Text[]; left: number }> {
    return withPageIndex(context, (pages) => {
      const { waiting } = readIndex(context, (library) => this.space.follow(library, pages));
      const texts = waiting.slice(0, size).flatMap(({ hash, read }) => {
        const text = read(pages);
        return text === undefined ? [] : { hash, text };
      });
      return { texts, left: waiting.length };
    });
  }

  [Symbol.dispose](): void {
    this.#closed.abort();
    this.worker[Symbol.dispose]();
    this.store[Symbol.dispose]();
  }
}

interface Text {
  hash: string;
  text: string;
}

function batchesOf(texts: Text[]): Text[][] {
  let characters = 0;
  const batchOf = ({ text }: Text): number =>
    Math.floor((characters += text.length) / BATCH_CHARACTERS);
  return [...Map.groupBy(texts, batchOf).values()];
}

/** The process's one `Meaning`. It follows what `embed` does in another process. */
class Current implements Disposable {
  #open?: { meaning: Meaning; file: string };

  get(context: Context): Meaning | undefined {
    const stat = statOf(storePath(context)), file = `${stat?.ino} ${stat?.birthtime?.getTime()}`;
    const { store, model } = this.#open?.meaning ?? {};
    if (this.#open?.file !== file || JSON.stringify(store?.model) !== JSON.stringify(model)) {
      this[Symbol.dispose]();
      if (!stat) return undefined;
      using opened = new DisposableStack();
      const store = opened.use(new VectorStore(storePath(context))), { model } = store;
      if (!model) return undefined;
      opened.move();
      this.#open = { meaning: new Meaning(store, model), file };
    }
    return this.#open!.meaning;
  }

  [Symbol.dispose](): void {
    this.#open?.meaning[Symbol.dispose]();
    this.#open = undefined;
  }
}

/** Gives nothing until `embed` has been run. It does not load the model. */
export function openMeaning(context: Context): Meaning | undefined {
  const meaning = context.resources.use(Current, context).get(context);
  if (meaning) assertUnchanged(meaning.model);
  return meaning;
}
