import { isRecord } from "../../base/storage/json.ts";
import { FolderPaths } from "../csv/folders.ts";
import { splitTags, TreeBuilder } from "../tree/builder.ts";
import type { BookmarkTree } from "../tree/tree.ts";

/** Reads JSON Lines as we export them: one bookmark on each line. */
export function readJsonLines(text: string, origin: string): BookmarkTree {
  const builder = new TreeBuilder(origin);
  const folders = new FolderPaths(builder);
  text.split("\n").forEach((line, index) => {
    if (line.trim() === "") return;
    const position = `line ${index + 1}`;
    const record = parseLine(line);
    if (!isRecord(record)) return builder.skip(position, "It is not one whole JSON object.");
    const { url, title, note, tags, added_at, folder_path } = record;
    const fields = { url, title, notes: [note], tags: splitTags(tags, ","), added: added_at };
    const item = builder.bookmark(fields, position);
    const path = [folder_path].flat().filter((name) => typeof name === "string");
    if (item) folders.contentsOf(path, position).push(item);
  });
  return builder.finish("jsonl", folders.top);
}

function parseLine(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}
