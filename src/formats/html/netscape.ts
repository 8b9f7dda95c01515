import type { Item } from "../tree/tree.ts";
import { Entry } from "./entry.ts";
import { Outline } from "./outline.ts";
import type { HtmlTag } from "./scan.ts";

/** A relative link, or one whose quotes a word processor has curled. */
export const LEADS_NOWHERE = /^(?:\/(?!\/)|[#“”])/;

/** An `H3` names the next `DL`, and a `DD` describes the entry before it. */
export class NetscapeOutline extends Outline {
  readonly format = "netscape-html";
  readonly listEnd = "</DL>";
  /** For each open `DL`, where its entries go and how many folders lie around them. */
  readonly #lists: { items: Item[]; depth: number }[] = [];
  /** The contents of the last heading, until its `DL` opens. */
  #announced?: Item[];
  /** Inside a `DD`, where a link is part of the note. */
  #describing = false;
  /** Exports have a title and close their lists. A snippet typed by hand may do neither. */
  #isExport = false;

  get isCutShort(): boolean {
    return this.#isExport && this.#lists.length > 0;
  }

  open(tag: HtmlTag): void {
    const { name } = tag;
    if (name === "dt" || name === "hr") this.commit();
    else if (name === "dl") this.#openList();
    else if (name === "dd") {
      this.#describing = true;
      if (this.entry) this.entry.reading = "note";
    } else if ((name === "a" || name === "h3") && !this.#describing) {
      this.commit();
      this.entry = new Entry(tag);
    } else {
      this.#isExport ||= name === "title" || name === "h1";
      this.entry?.addTag(name, tag.source);
    }
  }

  override close(name: string): void {
    if (name !== "dl") return super.close(name);
    this.commit();
    this.#announced = undefined;
    this.#lists.pop();
  }

  commit(): void {
    const { entry } = this;
    this.entry = undefined;
    this.#describing = false;
    if (!entry) return;
    const item = entry.tag.name === "a"
      ? this.#bookmark(entry)
      : this.builder.folder(entry.fields(), entry.position);
    if (item) (this.#lists.at(-1)?.items ?? this.items).push(item);
    if (item?.children) this.builder.assertDepth((this.#lists.at(-1)?.depth ?? 0) + 1);
    this.#announced = item?.children;
  }

  #bookmark(entry: Entry): Item | undefined {
    const href = entry.tag.attributes.href ?? "";
    if (!LEADS_NOWHERE.test(href)) return this.builder.bookmark(entry.fields(), entry.position);
    const cure = /^[“”]/.test(href) ? "; make its curly quotes straight" : "";
    return this.builder.skip(entry.position, `Its link is not a full URL${cure}.`);
  }

  #openList(): void {
    this.commit();
    const around = this.#lists.at(-1) ?? { items: this.items, depth: 0 };
    this.#lists.push(
      this.#announced ? { items: this.#announced, depth: around.depth + 1 } : around,
    );
    this.#announced = undefined;
  }
}
