import { damaged } from "../files/input_file.ts";
import { TreeBuilder } from "../tree/builder.ts";
import { takeDescription } from "../tree/description.ts";
import type { BookmarkTree } from "../tree/tree.ts";
import { NetscapeOutline } from "./netscape.ts";
import { PocketOutline } from "./pocket.ts";
import { HtmlScanner } from "./scan.ts";

// Icons can outweigh all the rest. They go first, since every title is a slice of the text that is
// scanned, and keeps all of it in memory.
const ICON = / ICON(?:_URI)?="data:[^"\n]*"/gi;
const EXPORT_MARK = /<title>\s*(?:Pocket|Instapaper)| time_added="/i;
const PROPER_END = /(?:\n<\/dl>(?:<p>)?|<\/body>|<\/html>)$/i;

/** Reads a Netscape bookmark file, or the plain lists of links that Pocket and Instapaper write. */
export function readHtml(html: string, origin: string): BookmarkTree {
  const isNetscape = /<dt[\s>]|<!doctype netscape/i.test(html);
  const builder = new TreeBuilder(origin);
  const outline = isNetscape ? new NetscapeOutline(builder) : new PocketOutline(builder);
  new HtmlScanner(outline).scan(html.replace(ICON, ""));
  outline.commit();
  if (outline.isCutShort) {
    if (!PROPER_END.test(html.trimEnd().slice(-20))) {
      throw damaged(origin, `it ends before its last ${outline.listEnd}`);
    }
    builder.warn(
      `${origin} lacks a ${outline.listEnd}, so bookmarks may be missing or in a wrong folder.`,
    );
  }
  const tree = takeDescription(builder.finish(outline.format, outline.items));
  return isNetscape || EXPORT_MARK.test(html) ? tree : { ...tree, isWebPage: true };
}
