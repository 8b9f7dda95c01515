/** One library of the sample collections, with the text of every page that has one saved. */
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { archivePages } from "../../src/pages/save.ts";
import type { Context } from "../../src/settings/context.ts";
import { loadSettings } from "../../src/settings/settings.ts";
import { callTool } from "../../src/tools/definition/tool.ts";
import { searchBookmarksTool } from "../../src/tools/library/queries.ts";
import { syncPackageTool } from "../../src/tools/library/sources.ts";
import { bookmarkHtml } from "../corpus/files.ts";

const COLLECTIONS = ["books", "rust-blog", "web-pages"];

export interface Page {
  url: string;
  title: string;
  text?: string;
}

export function readCollections(folder: string): Page[] {
  return COLLECTIONS.flatMap((name) => readCollection(folder, name));
}

export function readCollection(folder: string, name: string): Page[] {
  return gunzipSync(Deno.readFileSync(join(folder, `${name}.jsonl.gz`))).toString().trim().split(
    "\n",
  )
    .map((line) => JSON.parse(line)).map(({ url, title, text }) => ({
      url,
      title: title ?? "",
      text,
    }));
}

/** `file` is where the bookmark file is written. */
export async function buildLibrary(context: Context, pages: Page[], file: string): Promise<void> {
  Deno.writeTextFileSync(file, bookmarkHtml(pages.map(({ url, title }) => ({ url, title }))));
  await callTool(syncPackageTool, { package_path: file }, context);
  const retrieved_at = context.now().toISOString();
  archivePages(
    context,
    loadSettings(context).archive.directory,
    pages.flatMap(({ text, ...page }) => text ? { ...page, text, retrieved_at, caveats: [] } : []),
  );
}

/** The URL that a query puts first. */
export async function firstFound(context: Context, query: string): Promise<string | undefined> {
  const found = await callTool(searchBookmarksTool, { query, limit: 1 }, context);
  return (found as { results: { url: string }[] }).results[0]?.url;
}
