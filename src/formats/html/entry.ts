import { keywordNote, type RecordFields, splitTags } from "../tree/builder.ts";
import type { HtmlTag } from "./scan.ts";

const LINE_BREAKS = new Set(["br", "p", "div", "li", "blockquote", "pre"]);
const FORMATTING = new Set(
  "a b i u s em strong small span font code img sub sup mark ul ol dd dt body html".split(" "),
);

/** A link or a heading, with the text that has been read for it so far. */
export class Entry {
  /** Where text goes: into the title, into the `DD` after it, or nowhere. */
  reading: "title" | "note" | undefined = "title";
  title = "";
  note = "";

  constructor(readonly tag: HtmlTag) {}

  get position(): string {
    return `line ${this.tag.line}`;
  }

  addText(text: string): void {
    if (this.reading === "title") this.title += text;
    else if (this.reading === "note") this.note += text;
  }

  /** Formatting is dropped. Any other tag is the user's text left unescaped, as in `Vec<T>`. */
  addTag(name: string, source: string): void {
    if (LINE_BREAKS.has(name)) this.addText("\r");
    else if (!FORMATTING.has(name)) this.addText(source);
  }

  fields(): RecordFields {
    const { attributes } = this.tag;
    const keyword = attributes.shortcuturl;
    return {
      title: joinLines(this.title),
      url: attributes.href,
      notes: [noteText(this.note), attributes.description, keywordNote(keyword)],
      tags: splitTags(attributes.tags, ",")
        ?.filter((tag) => String(tag).trim() !== "linkding:bookmarks.archived"),
      added: attributes.add_date ?? attributes.time_added,
    };
  }
}

function joinLines(title: string): string {
  if (!/[\r\n]/.test(title)) return title;
  return title.split(/[\r\n]/).map((line) => line.trim()).filter(Boolean).join(" ");
}

/** A `<br>` at the end of a line is one break, not two. linkding adds its notes in brackets. */
function noteText(note: string): string {
  return note && note.replace(/\r\n?/g, "\n").replace(/\[\/?linkding-notes\]/g, "\n\n");
}
