import { removeTree } from "../../src/base/storage/files.ts";
import { archivePages } from "../../src/pages/save.ts";

export const urlOf = (name) => `https://pages.example/${name}`;

/** Saves pages in a sandbox's archive as a direct read does. A page is its text, or an object. */
export function savePages(box, pages) {
  const rows = Object.entries(pages).map(([name, page]) => ({
    url: urlOf(name),
    title: `Page ${name}`,
    retrieved_at: "2026-03-01T12:00:00.000Z",
    caveats: [],
    ...typeof page === "string" ? { text: page } : page,
  }));
  return archivePages(box.context(), box.path("data/knowledge"), rows);
}

export function dropIndex(box) {
  removeTree(box.path("data/raw-library.sqlite3"));
}

/** Sentences that hold none of the words that the tests look for. */
export const filler = (characters) => "Lorem ipsum dolor sit amet. ".repeat(characters / 28);
