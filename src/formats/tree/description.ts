import { decodeHTMLStrict } from "entities/decode";
import type { BookmarkTree } from "./tree.ts";

const TITLE_END = /-(?:Description|说明)$/;

/** A full-screen export of a canvas card starts with a fake link that holds its description. */
export function takeDescription(tree: BookmarkTree): BookmarkTree {
  const [first] = tree.items;
  if (!first?.url?.startsWith("data:text/html") || !TITLE_END.test(first.title)) return tree;
  return {
    ...tree,
    title: first.title.replace(TITLE_END, ""),
    description: descriptionIn(first.url),
    items: tree.items.slice(1),
  };
}

function descriptionIn(url: string): string {
  const page = url.slice(url.indexOf(",") + 1).replace(
    /(?:%[\da-f]{2})+/gi,
    (escapes) => new TextDecoder().decode(Uint8Array.fromHex(escapes.replaceAll("%", ""))),
  );
  const content = page.split('class="desc-content">')[1] ?? page.split("<body>").at(-1)!;
  const text = content.replace(/<(?:br|\/(?:div|p|li|h\d))\b[^<>]*>/gi, "\n")
    .replace(/<[^<>]*>/g, "");
  return decodeHTMLStrict(text).split("\n").map((line) => line.trim()).filter(Boolean).join("\n");
}
