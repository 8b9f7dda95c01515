import { UserError } from "../base/errors.ts";
import { basename } from "../base/storage/path.ts";
import { readContent, WHAT_IS_READ } from "./detect.ts";
import type { InputFile } from "./files/input_file.ts";
import { readZip } from "./files/zip.ts";
import { describeMistakenFile } from "./mistaken_files.ts";
import { mergeItems } from "./tree/merge.ts";
import type { BookmarkTree, SkippedRecord } from "./tree/tree.ts";

/** Reads every bookmark file in a ZIP as one tree. Other members are skipped and reported. */
export async function readZippedExports(file: InputFile): Promise<BookmarkTree> {
  const { origin, bytes } = file;
  const trees: BookmarkTree[] = [];
  const skipped: SkippedRecord[] = [];
  // By name, so that the order in which they were packed changes nothing.
  for (const { path, read } of readZip(bytes, origin).sort((a, b) => a.path < b.path ? -1 : 1)) {
    const member = { origin: path, name: basename(path), bytes: read() };
    try {
      const tree = await readContent(member);
      for (const { position, reason } of tree.skipped) {
        skipped.push({ position: `${path}: ${position}`, reason });
      }
      trees.push(tree);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      skipped.push({ position: path, reason: reasonOf(error, path) });
    }
  }
  // Office files are ZIPs too.
  const mistake = trees.length === 0 && describeMistakenFile(file);
  if (mistake) throw new UserError(mistake);
  const formats = new Set(trees.map((tree) => tree.format));
  return {
    format: formats.size === 1 ? trees[0]!.format : "zip",
    items: mergeItems(trees.map((tree) => tree.items)),
    skipped,
    warnings: trees.flatMap((tree) => tree.warnings),
    ...trees.some((tree) => tree.plainList) && { plainList: origin },
  };
}

/** The error's message, less what the record's position says and what would be repeated. */
function reasonOf({ message }: UserError, path: string): string {
  const reason = message.replace(` ${WHAT_IS_READ}`, "");
  return reason.startsWith(`${path} `) ? `It${reason.slice(path.length)}` : reason;
}
