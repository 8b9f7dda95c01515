import { Losses } from "./tree/losses.ts";
import type { Collection, Item } from "./tree/tree.ts";

/** The formats that we write, each with the ending of its file. */
export const EXTENSIONS = {
  html: ".html",
  csv: ".csv",
  md: ".md",
  jsonl: ".jsonl",
  canvas: ".zip",
};
export type WrittenFormat = keyof typeof EXTENSIONS;
export const WRITTEN_FORMATS = Object.keys(EXTENSIONS) as WrittenFormat[];

/** The content of a bookmark file, with a warning for each thing that its format cannot hold. */
export async function writeBookmarks(
  format: WrittenFormat,
  collections: Collection[],
  now: Date,
): Promise<{ content: string | Uint8Array; warnings: string[] }> {
  const losses = new Losses();
  const content = format === "canvas"
    ? (await import("./canvas/write.ts")).writeCanvas(collections, losses, now)
    : (await TREE_WRITERS[format]())(asOneTree(collections), losses);
  return { content, warnings: losses.warnings() };
}

const TREE_WRITERS = {
  html: async () => (await import("./html/write.ts")).writeHtml,
  csv: async () => (await import("./csv/write.ts")).writeCsv,
  md: async () => (await import("./lists/write.ts")).writeMarkdown,
  jsonl: async () => (await import("./jsonl/write.ts")).writeJsonLines,
};

/** Several collections become a folder each. One alone needs none, and so keeps its paths. */
function asOneTree(collections: Collection[]): Item[] {
  if (collections.length === 1) return collections[0]!.items;
  return collections.map(({ title, description, items }) => ({
    title,
    note: description,
    children: items,
  }));
}
