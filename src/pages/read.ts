/** Reads a saved text by its hash or its URL. */
import { UserError } from "../base/errors.ts";
import { say, tool } from "../base/message.ts";
import { exists } from "../base/storage/files.ts";
import type { Database } from "../base/storage/sqlite.ts";
import type { Context } from "../settings/context.ts";
import { loadSettings } from "../settings/settings.ts";
import { damagedFiles, loadText, newestPage, textIdOf } from "./index/lookup.ts";
import { type Cautions, cautionsOf } from "./store/saved_text.ts";
import { bodyPath, readBody } from "./store/texts.ts";

/** A whole text. It has only its hash if no capture names it, or the index has not got to it yet. */
export interface ReadText extends Cautions {
  sha256: string;
  url?: string;
  title?: string | null;
  retrieved_at?: string;
  body: string;
}

/** The text that stands for a URL, or an error that says how to get one. */
export function textOfUrl(context: Context, index: Database, url: string): ReadText {
  const page = newestPage(index, url);
  if (!page) {
    throw new UserError(say`No text is saved for ${url}. ${tool("fetch_web")} reads a page.`);
  }
  const { sha256, title, retrieved_at, caveats } = page;
  const { body } = textOfHash(context, index, sha256);
  return { sha256, url: page.url, title, retrieved_at, ...cautionsOf(caveats), body };
}

/** The text with this hash from wherever it is saved, or an error that says why there is none. */
export function textOfHash(context: Context, index: Database, sha256: string): ReadText {
  const id = textIdOf(index, sha256);
  const text = id === undefined ? undefined : loadText(index, id);
  if (text) {
    const { title, body, caveats, occurrences: [newest] } = text;
    const { url, retrieved_at } = newest!;
    return { sha256, url, title, retrieved_at, ...cautionsOf(caveats), body };
  }
  const archived = bodyPath(loadSettings(context).archive.directory, sha256);
  const body = readBody(archived, sha256);
  if (body !== undefined) return { sha256, body };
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
