import { decodeHTMLStrict } from "entities/decode";
import { Tokenizer, type TokenizerCallbacks } from "htmlparser2";

type Attributes = Record<string, string | undefined>;

export interface HtmlTag {
  /** In lower case, as are the names of the attributes. */
  name: string;
  attributes: Attributes;
  /** As written. */
  source: string;
  line: number;
}

export interface HtmlListener {
  open(tag: HtmlTag): void;
  close(name: string): void;
  text(text: string): void;
  /** A tag that never ends, as when a quote is left open. */
  broken(tag: HtmlTag): void;
}

const ENTRY_START = /\n[ \t]*<(?:d[tl]|\/dl|li)[\s>]/gi;
const ESCAPED_PAIR = /&#(xd[89ab][\da-f]{2}|5[56]\d{3});&#(xd[c-f][\da-f]{2}|5[67]\d{3});/gi;

/** Only entities with their semicolon, since URLs are often written with a bare `&copy=1`. */
function decode(text: string): string {
  if (!text.includes("&") || !text.includes(";")) return text;
  return decodeHTMLStrict(text.replace(ESCAPED_PAIR, joinSurrogates));
}

/** Some exporters escape each half of an emoji, and HTML's own rules would lose both. */
function joinSurrogates(written: string, first: string, second: string): string {
  const [high, low] = [first, second].map((digits) => Number(digits.replace(/^x/i, "0x")));
  const isPair = high! >> 10 === 0xd800 >> 10 && low! >> 10 === 0xdc00 >> 10;
  return isPair ? String.fromCharCode(high!, low!) : written;
}

/** An `HREF` that is not soundly quoted, as far as the next attribute or the end of its tag. */
const BROKEN_HREF =
  /(<a href=)(?!"[^"\s]*"+[ >]|"[^"\n]*"(?:>| [a-z_]+="))"?(https?:[^\s<>]*)(?= [a-z_]+="|>)/i;

/** Some exporters and hand edits lose a quote of the `HREF`, or leave one inside it unescaped. */
function withMendedHref(entry: string): string {
  return entry.replace(BROKEN_HREF, (written, start: string, value: string, at: number) => {
    const isClosed = value.endsWith('"');
    // A sound `HREF` may hold a `>`, and may touch the next attribute.
    if ((!isClosed && entry[at + written.length] === ">") || /"\w+="/.test(value)) return written;
    return `${start}"${(isClosed ? value.slice(0, -1) : value).replaceAll('"', "&quot;")}"`;
  });
}

/**
 * Reports tags and text in order, and builds no tree: bookmark files leave most elements open.
 * Each line that starts an entry is read afresh, so a stray quote or `<!--` spoils only its own.
 */
export class HtmlScanner implements TokenizerCallbacks {
  readonly #tokenizer = new Tokenizer({ decodeEntities: false }, this);
  #entry = "";
  #line = 1;
  #nextBreak = -1;
  #tag?: HtmlTag;
  #tagStart = 0;
  #attribute = "";
  #value = "";

  constructor(readonly listener: HtmlListener) {}

  scan(html: string): void {
    let start = 0;
    for (const { index } of html.matchAll(ENTRY_START)) {
      this.#tokenize(withMendedHref(html.slice(start, index)));
      start = index;
    }
    this.#tokenize(withMendedHref(html.slice(start)));
  }

  #tokenize(entry: string): void {
    this.#entry = entry;
    this.#nextBreak = entry.indexOf("\n");
    this.#tokenizer.reset();
    this.#tokenizer.write(entry);
    this.#tokenizer.end();
    if (this.#tag) this.listener.broken(this.#tag);
    this.#tag = undefined;
    this.#lineAt(entry.length);
  }

  /** Makes `<script>` and its kin ordinary tags, which hide nothing that follows. */
  isInForeignContext(): boolean {
    return true;
  }

  onopentagname(start: number, end: number): void {
    const name = this.#entry.slice(start, end).toLowerCase();
    this.#tag = { name, attributes: {}, source: "", line: this.#lineAt(start) };
    this.#tagStart = start - 1;
  }

  onattribname(start: number, end: number): void {
    this.#attribute = this.#entry.slice(start, end).toLowerCase();
    this.#value = "";
  }

  onattribdata(start: number, end: number): void {
    this.#value += this.#entry.slice(start, end);
  }

  onattribend(): void {
    this.#tag!.attributes[this.#attribute] ??= decode(this.#value);
  }

  onopentagend(end: number): void {
    const tag = this.#tag!;
    this.#tag = undefined;
    tag.source = this.#entry.slice(this.#tagStart, end + 1);
    this.listener.open(tag);
  }

  onselfclosingtag(end: number): void {
    this.onopentagend(end);
  }

  onclosetag(start: number, end: number): void {
    this.listener.close(this.#entry.slice(start, end).toLowerCase());
  }

  ontext(start: number, end: number): void {
    if (start >= 0) this.listener.text(decode(this.#entry.slice(start, end)));
  }

  onattribentity(): void {}
  ontextentity(): void {}
  oncdata(): void {}
  oncomment(): void {}
  ondeclaration(): void {}
  onprocessinginstruction(): void {}
  onend(): void {}

  #lineAt(offset: number): number {
    while (this.#nextBreak >= 0 && this.#nextBreak < offset) {
      this.#line++;
      this.#nextBreak = this.#entry.indexOf("\n", this.#nextBreak + 1);
    }
    return this.#line;
  }
}
