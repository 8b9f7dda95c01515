import { isReadingState } from "../tree/builder.ts";
import { Entry } from "./entry.ts";
import { Outline } from "./outline.ts";
import type { HtmlTag } from "./scan.ts";

/** Links in `li` elements, under headings, as Pocket and Instapaper write them. */
export class PocketOutline extends Outline {
  readonly format = "pocket-html";
  readonly listEnd = "</ul>";
  #folder = this.items;
  #openLists = 0;
  #isExport = false;
  #inScript = false;

  get isCutShort(): boolean {
    return this.#isExport && this.#openLists > 0;
  }

  open(tag: HtmlTag): void {
    const { name } = tag;
    // A title may hold a stray `<script>`, so one hides nothing past the next entry.
    this.#inScript = name === "script"
      ? this.entry?.reading !== "title"
      : this.#inScript && name !== "li";
    if (this.#inScript) return;
    if (name === "ul" || name === "ol") this.#openLists++;
    this.#isExport ||= name === "title";
    const isHeading = /^h[1-6]$/.test(name);
    const inHeading = this.entry?.reading === "title" && this.entry.tag.name !== "a";
    if (isHeading || (name === "a" && !inHeading)) {
      this.commit();
      this.entry = new Entry(tag);
    } else if (name === "li") this.commit();
    else this.entry?.addTag(name, tag.source);
  }

  override close(name: string): void {
    this.#inScript &&= name !== "script";
    if (this.#inScript) return;
    if (name === "ul" || name === "ol") this.#openLists--;
    super.close(name);
  }

  commit(): void {
    const { entry, builder } = this;
    this.entry = undefined;
    if (!entry) return;
    if (entry.tag.name === "a") return this.#addLink(entry);
    if (isReadingState(entry.title)) this.#folder = this.items;
    else this.items.push(builder.folder(entry.fields(), entry.position, this.#folder = []));
  }

  #addLink(entry: Entry): void {
    const isAbsolute = /^\s*[a-z][a-z\d+.-]*:/i.test(entry.tag.attributes.href ?? "");
    const item = isAbsolute
      ? this.builder.bookmark(entry.fields(), entry.position)
      : this.builder.skip(entry.position, "Its link is not a full URL.");
    if (item) this.#folder.push(item);
  }
}
