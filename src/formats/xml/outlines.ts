// XBEL and OPML, the two XML formats that nest links in folders.
import { UserError } from "../../base/errors.ts";
import { damaged } from "../files/input_file.ts";
import { isAddress } from "../records/values.ts";
import { type RecordFields, splitTags, TreeBuilder } from "../tree/builder.ts";
import type { BookmarkTree, Item } from "../tree/tree.ts";
import { withScheme } from "../tree/typed_address.ts";
import { type Attributes, scanXml } from "./scan.ts";

export type OutlineFormat = "xbel" | "opml";

interface Entry extends RecordFields {
  url?: string;
  position: string;
  children: Item[];
}

const ENTRY_ELEMENTS = { xbel: ["folder", "bookmark"], opml: ["outline"] };

export function readOutline(xml: string, origin: string, format: OutlineFormat): BookmarkTree {
  if (!xml.includes(`</${format}`)) throw damaged(origin, `it ends before </${format}>`);
  // Linux desktops keep their list of recently opened files in XBEL too.
  if (format === "xbel" && xml.includes("<bookmark:applications")) {
    throw new UserError(`${origin} lists recently used files, not bookmarks, and was not read.`);
  }
  const builder = new TreeBuilder(origin);
  const open: Entry[] = [{ position: "", children: [] }];
  const isEntry = (name = ""): boolean => ENTRY_ELEMENTS[format].includes(name);
  let count = 0;

  function itemsOf({ position, children, ...fields }: Entry): Item[] {
    const { url, title } = fields;
    const isLink = isAddress(url);
    const link = isLink && builder.bookmark({ ...fields, url: withScheme(url) }, position);
    if (!isLink && children.length === 0 && (url !== undefined || format === "opml")) {
      return builder.skip(position, "It has no full URL.") ?? [];
    }
    if (isLink && children.length === 0) return link ? [link] : [];
    builder.assertDepth(open.length);
    // An OPML entry may be a link and have entries below it.
    return link
      ? [link, builder.folder({ title }, position, children)]
      : [builder.folder(fields, position, children)];
  }

  scanXml(xml, origin, {
    open(name, attributes) {
      if (name === "alias") {
        builder.skip(`after entry ${count}`, "It only points at another entry.");
      }
      if (!isEntry(name)) return;
      const fields = format === "opml" ? opmlFields(attributes) : xbelFields(name, attributes);
      open.push({ ...fields, position: `entry ${++count}`, children: [] });
    },
    close(name, text, _attributes, parent) {
      const entry = open.at(-1)!;
      if (name === "title" && isEntry(parent)) entry.title = text;
      else if (name === "desc" && isEntry(parent)) entry.notes = [text];
      else if (isEntry(name)) {
        open.pop();
        open.at(-1)!.children.push(...itemsOf(entry));
      }
    },
  });
  return builder.finish(format, open[0]!.children);
}

/** `TAGS` is no part of XBEL, but buku writes it. */
function xbelFields(element: string, { href = "", added, TAGS }: Attributes): Partial<Entry> {
  return {
    url: element === "bookmark" ? href.trim() : undefined,
    added,
    tags: splitTags(TAGS, ","),
  };
}

/** A subscription is filed under its site if it names one, and otherwise under its feed. */
function opmlFields(attributes: Attributes): Partial<Entry> {
  const { url, htmlurl, xmlurl, text, title, description, _note, category, created } = Object
    .fromEntries(Object.entries(attributes).map(([name, value]) => [name.toLowerCase(), value]));
  return {
    url: [url, htmlurl, xmlurl].map((link) => link?.trim()).find(isAddress),
    title: text || title,
    notes: [description, _note],
    tags: splitTags(category?.replace(/(^|,\s?)\//g, "$1"), ","),
    added: created,
  };
}
