import type { TreeBuilder } from "../tree/builder.ts";
import type { Item } from "../tree/tree.ts";
import type { Entry } from "./entry.ts";
import type { HtmlListener, HtmlTag } from "./scan.ts";

/** What both dialects share: an entry gathers text until the next one begins. */
export abstract class Outline implements HtmlListener {
  readonly items: Item[] = [];
  protected entry?: Entry;

  constructor(protected readonly builder: TreeBuilder) {}

  abstract readonly format: string;
  /** The tag that closes a list of entries. */
  abstract readonly listEnd: string;
  abstract readonly isCutShort: boolean;
  abstract open(tag: HtmlTag): void;
  /** Ends the current entry, and puts its item in place. */
  abstract commit(): void;

  close(name: string): void {
    if (this.entry?.reading === "title" && name === this.entry.tag.name) {
      this.entry.reading = undefined;
    } else this.entry?.addTag(name, `</${name}>`);
  }

  text(text: string): void {
    this.entry?.addText(text);
  }

  broken({ name, line }: HtmlTag): void {
    if (name !== "a" || this.entry?.reading === "note") return;
    this.builder.skip(`line ${line}`, "Its <A> tag never ends; a quote may be missing.");
  }
}
