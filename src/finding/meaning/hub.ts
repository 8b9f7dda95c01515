/** The default model, and its download from Hugging Face. */
import { join } from "node:path";
import manifest from "../../../deno.json" with { type: "json" };
import { messageOf, UserError } from "../../base/errors.ts";
import { PROGRAM_NAME } from "../../base/program.ts";
import { removeTree, statOf, writeAll } from "../../base/storage/files.ts";
import { lock } from "../../base/storage/lock.ts";
import type { Context } from "../../settings/context.ts";
import { cacheFolder } from "../../settings/locations.ts";
import { hashOfFile } from "./model_folder.ts";

export interface PinnedFile {
  name: string;
  bytes: number;
  sha256: string;
}

export interface PinnedModel {
  name: string;
  revision: string;
  files: PinnedFile[];
}

export const DEFAULT_MODEL: PinnedModel = {
  name: "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
  revision: "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
  files: [{
    name: "config.json",
    bytes: 645,
    sha256: "6300193cb75e01cf80c96decef7187dfb33094d97cc1490b7ead6ff134476e4e",
  }, {
    name: "tokenizer.json",
    bytes: 9_081_518,
    sha256: "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8",
  }, {
    name: "model.safetensors",
    bytes: 470_641_600,
    sha256: "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b",
  }],
};

/** How long the hub may send nothing. A mirror can take minutes to fetch a file for itself. */
const STALL_MS = 300_000;

export function hubAddress({ env }: Context): URL {
  const written = env("HF_ENDPOINT") ?? "https://huggingface.co";
  const url = URL.parse(written.replace(/\/*$/, "/"));
  if (url && /^https?:$/.test(url.protocol) && !url.username && !url.password) return url;
  throw new UserError("HF_ENDPOINT must be an http or https URL without a user or password.");
}

/** A mirror may send us on to the hub's own file servers. */
export function hubHosts(context: Context): string[] {
  const { hostname, port, protocol } = hubAddress(context);
  return [
    `${hostname}:${port || (protocol === "http:" ? 80 : 443)}`,
    ...manifest.permissions.hub.net,
  ];
}

export function folderOf({ env, locations }: Context, { name }: PinnedModel): string {
  return join(cacheFolder(env, locations.home), "models", name.replace("/", "--"));
}

/** The files that are not in the model's folder, or not as they were published. */
export function filesToFetch(context: Context, model: PinnedModel): PinnedFile[] {
  const folder = folderOf(context, model);
  return model.files.filter(({ name, bytes, sha256 }) =>
    statOf(join(folder, name))?.size !== bytes || hashOfFile(join(folder, name)) !== sha256
  );
}

export function megabytes(bytes: number): string {
  return `${Math.ceil(bytes / 1e6)} MB`;
}

/** Fetches what the model's folder lacks. A file gets its name only once its hash is right. */
export async function download(context: Context, model: PinnedModel): Promise<void> {
  const folder = folderOf(context, model);
  using _lock = await lock(join(folder, "lock"));
  for (const file of filesToFetch(context, model)) {
    const url = new URL(
      `${model.name}/resolve/${model.revision}/${file.name}`,
      hubAddress(context),
    );
    const part = join(folder, `${file.name}.part`);
    await fetchRest(context, url, part, file).catch((error) => {
      context.signal.throwIfAborted();
      const cause = error instanceof Deno.errors.NotCapable
        ? "it leads to a host that is not the hub's"
        : messageOf(error);
      throw new UserError(
        `Could not download ${url}: ${cause}. Run \`${PROGRAM_NAME} embed\` again to go on from ` +
          "there. HF_ENDPOINT names a mirror, and --model takes a folder.",
      );
    });
    if (hashOfFile(part) !== file.sha256) {
      removeTree(part);
      throw new UserError(
        `${url} is not the published file: its SHA-256 should be ${file.sha256}. It was ` +
          "deleted. Try again, or name another mirror in HF_ENDPOINT.",
      );
    }
    Deno.renameSync(part, join(folder, file.name));
  }
}

/** Adds to `part` until it is as long as the file should be, or longer. */
async function fetchRest(
  context: Context,
  url: URL,
  part: string,
  { name, bytes }: PinnedFile,
): Promise<void> {
  let have = statOf(part)?.size ?? 0;
  if (have >= bytes) return;
  const stalled = new AbortController();
  const watch = (): ReturnType<typeof setTimeout> =>
    setTimeout(() => stalled.abort(new Error("nothing arrived for five minutes")), STALL_MS);
  let timer = watch();
  try {
    const response = await context.fetch(url, {
      headers: have > 0 ? { range: `bytes=${have}-` } : {},
      signal: AbortSignal.any([context.signal, stalled.signal]),
    });
    if (!response.ok) {
      await response.body?.cancel();
      throw new Error(`the answer was HTTP ${response.status}`);
    }
    // A server that knows no ranges sends the whole file again.
    if (response.status !== 206) have = 0;
    using file = Deno.openSync(part, { append: true, create: true, mode: 0o600 });
    if (have === 0) Deno.truncateSync(part);
    for await (const chunk of response.body ?? []) {
      clearTimeout(timer);
      timer = watch();
      writeAll(file, chunk);
      have += chunk.length;
      if (have > bytes) return;
      context.progress(`Downloading ${name}: ${megabytes(have)} of ${megabytes(bytes)}`);
    }
    if (have < bytes) throw new Error(`it ended after ${have} of ${bytes} bytes`);
    file.syncDataSync();
  } finally {
    clearTimeout(timer);
  }
}
