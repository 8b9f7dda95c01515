// The files that a desktop makes when a link is dragged onto it.
import { isRecord } from "../../base/storage/json.ts";
import type { InputFile } from "../files/input_file.ts";
import { TreeBuilder } from "../tree/builder.ts";
import type { BookmarkTree } from "../tree/tree.ts";

/** Reads a `.url` file of Windows or a `.desktop` link of Linux. */
export function readShortcut(text: string, file: InputFile): BookmarkTree {
  const section = text.split(/^\[(?:InternetShortcut|Desktop Entry)\]/im)[1]?.split(/^\[/m)[0];
  const valueOf = (key: RegExp): string | undefined => key.exec(section ?? "")?.[1];
  const url = valueOf(/^URL(?:\[\$e\])? ?=(.*)/im)?.trim().replace(/^"(.*)"$/, "$1");
  return treeOf(file, url, valueOf(/^Name=(.*)/m));
}

/** Reads a `.webloc` file of macOS, which is a property list in either form. */
export async function readWebloc(
  content: Uint8Array | string,
  file: InputFile,
): Promise<BookmarkTree> {
  const { parsePlist } = await import("../safari/plist.ts");
  const value = parsePlist(content, file.origin);
  return treeOf(file, isRecord(value) ? value.URL : undefined);
}

function treeOf({ origin, name }: InputFile, url: unknown, title?: string): BookmarkTree {
  const builder = new TreeBuilder(origin);
  const item = builder.bookmark({ url, title: title ?? name.replace(/\.\w+$/, "") }, "its link");
  return builder.finish("shortcut", item ? [item] : []);
}
