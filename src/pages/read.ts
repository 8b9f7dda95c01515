/** Reads a saved text by its hash. */
import { UserError } from "../base/errors.ts";
import { say, tool } from "../base/message.ts";
import { exists } from "../base/storage/files.ts";
import type { Database } from "../base/storage/sqlite.ts";
import type { Context } from "../settings/context.ts";
import { loadSettings } from "../settings/settings.ts";
import { damagedFiles, loadText, textIdOf } from "./index/lookup.ts";
import { bodyPath, readBody } from "./store/texts.ts";

/** The text with this hash, if the archive has it intact. This needs no index. */
export function readArchivedText(context: Context, sha256: string): string | undefined {
  return readBody(archivedPath(context, sha256), sha256);
}

/** The text with this hash from wherever it is saved, or an error that says why there is none. */
export function requireText(context: Context, index: Database, sha256: string): string {
  const id = textIdOf(index, sha256);
  const text = id === undefined ? undefined : loadText(index, id);
  if (text) return text.body;
  const archived = archivedPath(context, sha256);
  const damaged = exists(archived)
    ? archived
    : damagedFiles(index).find((file) => file.sha256 === sha256)?.path;
  throw new UserError(
    damaged
      ? say`${damaged} is gone, over 50 MiB, or no longer matches its hash. Reading the page
        again with ${tool("fetch_web")} saves it anew.`
      : say`No saved text has the hash ${sha256}. ${tool("search_archive")} finds saved texts
        by their words.`,
  );
}

function archivedPath(context: Context, sha256: string): string {
  return bodyPath(loadSettings(context).archive.directory, sha256);
}
