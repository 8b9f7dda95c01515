/** Sets a library up for finding by meaning, and keeps it so. */
import { exists } from "../../base/storage/files.ts";
import { isDamaged } from "../../base/storage/sqlite.ts";
import { queryLibrary } from "../../library/queries.ts";
import type { Context } from "../../settings/context.ts";
import { DEFAULT_MODEL, download, folderOf } from "./hub.ts";
import { openMeaning } from "./meaning.ts";
import { identify } from "./model_folder.ts";
import { ModelWorker } from "./model_worker.ts";
import { type ChosenModel, removeStore, storePath, VectorStore } from "./store.ts";

export interface Embedding {
  /** The model's folder. */
  model: string;
  bookmarks: number;
  pages: number;
  /** The distinct texts that had no vector before this run. */
  embedded: number;
}

/** The folder that `embed --model` last named, if that is still the choice. */
export function ownFolder(context: Context): string | undefined {
  const model = chosenModel(context);
  return model?.is_own ? model.folder : undefined;
}

/** Without a `folder` it uses the default model, and downloads what is missing of that. */
export async function embed(context: Context, folder?: string): Promise<Embedding> {
  if (folder === undefined) await download(context, DEFAULT_MODEL);
  context.progress("Checking the model…");
  const model = { ...identify(folder ?? folderOf(context, DEFAULT_MODEL)), is_own: !!folder };
  // A model that does not run must not take the place of one that does.
  if (model.id !== chosenModel(context)?.id) await tryOut(model.folder);
  const store = new VectorStore(storePath(context));
  using _open = store;
  store.choose(model);

  await queryLibrary(context, {}, () => ({}));
  return (await update(context))!;
}

/** Embeds what is new, and forgets what is gone. It does nothing until a model has been chosen. */
export async function update(context: Context): Promise<Embedding | undefined> {
  const meaning = openMeaning(context);
  if (!meaning) return undefined;
  const embedded = await meaning.catchUp(context);
  meaning.store.keepOnly(meaning.space.hashes);
  return { model: meaning.model.folder, ...meaning.space.counts, embedded };
}

async function tryOut(folder: string): Promise<void> {
  const worker = new ModelWorker(folder);
  await worker.encode(["a"]).finally(() => worker[Symbol.dispose]());
}

/** A damaged store is only a cache, and is dropped. */
function chosenModel(context: Context): ChosenModel | undefined {
  if (!exists(storePath(context))) return undefined;
  try {
    using store = new VectorStore(storePath(context));
    store.assertUndamaged();
    return store.model;
  } catch (error) {
    if (!isDamaged(error)) throw error;
    removeStore(context);
  }
}
