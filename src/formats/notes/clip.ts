import { splitFrontMatter } from "../../base/text/front_matter.ts";
import type { InputFile } from "../files/input_file.ts";
import { fieldNamed } from "../records/field_names.ts";
import { readRecords } from "../records/read.ts";
import { tableOf } from "../records/table.ts";
import { isWebAddress } from "../records/values.ts";
import type { BookmarkTree } from "../tree/tree.ts";

const URL_PROPERTY = /^(?:url|source|link|(?:source|original)[ _-]?url)$/i;

/**
 * Reads a note whose properties name the page that it was clipped from, as Obsidian's Web Clipper
 * writes it. The note is one bookmark, and its body is that page's text. Other notes give nothing.
 */
export function readClip(text: string, file: InputFile): BookmarkTree | undefined {
  const { properties: fields, body } = splitFrontMatter(text);
  const namesPage = ([name, url]: [string, unknown]): boolean =>
    URL_PROPERTY.test(name) && isWebAddress(url);
  if (!fields.entries().some(namesPage)) return undefined;
  if (!fields.keys().some((name) => fieldNamed(name) === "title" && fields.get(name))) {
    fields.set("title", /^# +(.+)/.exec(body)?.[1] ?? file.name.replace(/\.\w+$/, ""));
  }
  for (const [name, value] of fields) {
    const isLabel = ["folder", "tags"].includes(fieldNamed(name)!);
    if (isLabel) fields.set(name, Array.isArray(value) ? value.map(unlinked) : unlinked(value));
  }
  fields.set("page_text", body);
  return readRecords(tableOf("note", [{ position: "line 1", fields }]), file);
}

/** In a vault, a category or a topic is often a link to a note of that name, as in `[[Clippings]]`. */
function unlinked(value: unknown): unknown {
  return typeof value === "string" ? value.replace(/\[\[|\]\]/g, "") : value;
}
