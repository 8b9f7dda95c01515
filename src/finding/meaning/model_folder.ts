/** A model on disk, in the layout of sentence-transformers. */
import { join } from "node:path";
import { UserError } from "../../base/errors.ts";
import { sha256 } from "../../base/hash.ts";
import { exists, statOf } from "../../base/storage/files.ts";

const FILES = ["config.json", "tokenizer.json", "model.safetensors"];

export interface ModelFolder {
  folder: string;
  /** The hash of its files. Vectors are kept under it. */
  id: string;
  /** The sizes and times of its files when they were hashed. */
  stamp: string;
}

export function filesOf(folder: string): string[] {
  return FILES.map((name) => join(folder, name));
}

export function identify(folder: string): ModelFolder {
  const lacking = FILES.filter((name) => !statOf(join(folder, name))?.isFile);
  if (lacking.length > 0) {
    throw new UserError(
      `${folder} has no ${lacking.join(" and no ")}. --model takes the folder of a ` +
        "sentence-transformers model of the BERT kind.",
    );
  }
  const pooling = join(folder, "1_Pooling", "config.json");
  if (
    exists(pooling) && /"pooling_mode_mean_tokens": *false/.test(Deno.readTextFileSync(pooling))
  ) {
    throw new UserError(`${pooling} does not ask for the mean of the tokens, which is all we run.`);
  }
  const stamp = stampOf(folder);
  return { folder, stamp, id: sha256(filesOf(folder).map(hashOfFile).join()) };
}

/** The files must still be those that were hashed. Hashing again would slow every search. */
export function assertUnchanged({ folder, stamp }: ModelFolder): void {
  if (stampOf(folder) === stamp) return;
  throw new UserError(`The model in ${folder} is missing or has changed.`);
}

function stampOf(folder: string): string {
  return filesOf(folder).map(statOf)
    .map((file) => `${file?.size} ${file?.mtime?.getTime()}`).join();
}

export function hashOfFile(path: string): string {
  const hash = process.getBuiltinModule("node:crypto").createHash("sha256");
  const buffer = new Uint8Array(1 << 20);
  using file = Deno.openSync(path);
  let read = file.readSync(buffer);
  for (; read !== null; read = file.readSync(buffer)) hash.update(buffer.subarray(0, read));
  return hash.digest("hex");
}
