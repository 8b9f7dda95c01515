import { dirname, join } from "node:path";
import { UserError } from "../base/errors.ts";
import {
  ensureDirectory,
  exists,
  realPath,
  removeTree,
  statOf,
  writeAtomically,
  writeDurably,
} from "../base/storage/files.ts";
import { EXTENSIONS, type WrittenFormat } from "../formats/write.ts";
import { listSources } from "../library/sources/registry.ts";
import { readIndex } from "../library/sources/store.ts";
import type { Context } from "../settings/context.ts";
import { expandHome } from "../settings/locations.ts";
import { assertChoosable, assertStorable } from "../settings/storage_rule.ts";

/** Where an export goes, checked before any work is done. */
export interface Destination {
  path: string;
  mayReplace: boolean;
}

/** The file that a person names with `--output`. */
export function chosenFile(context: Context, output: string, force = false): Destination {
  if (["-", "/dev/stdout"].includes(output)) {
    throw new UserError(
      "--output takes a file's name. For bookmarks in a pipe, use `search --all --format csv`, " +
        "or jsonl or urls.",
    );
  }
  const path = realPath(expandHome(output, context.locations.home));
  assertChoosable(context.locations, { purpose: "export", path, subject: "--output" });
  const there = statOf(path);
  if (!there) return { path, mayReplace: force };
  if (!there.isFile) throw new UserError(`${path} is not a file. Give --output a file's name.`);
  const source = readIndex(context, listSources).find(({ input_path }) => input_path === path);
  if (source) {
    throw new UserError(
      `${path} is the file of the source "${source.source_id}", and sources are never written to. ` +
        "Choose another name.",
    );
  }
  if (force) return { path, mayReplace: true };
  throw new UserError(`${path} exists already. Choose another name, or add --force to replace it.`);
}

/** A new file in our own folder, which is all that a tool may write. `name` holds no path. */
export function fileInExports(context: Context, name: string, format: WrittenFormat): Destination {
  const extension = EXTENSIONS[format];
  const fileName = name.toLowerCase().endsWith(extension) ? name : name + extension;
  const path = join(context.locations.data, "stores", "exports", fileName);
  assertStorable(path, "The export");
  if (exists(path)) throw new UserError(`${path} exists already. Choose another file_name.`);
  return { path, mayReplace: false };
}

export function saveTo({ path, mayReplace }: Destination, content: string | Uint8Array): void {
  if (mayReplace) return writeAtomically(path, content);
  ensureDirectory(dirname(path));
  try {
    writeDurably(path, content);
  } catch (error) {
    // Half a file would pass for a whole export. One that someone else has just made is theirs.
    if (!(error instanceof Deno.errors.AlreadyExists)) removeTree(path);
    throw error;
  }
}
