import { errorFields, sentenceOf } from "../../base/errors.ts";
import { writeAll } from "../../base/storage/files.ts";
import { PASSAGE } from "../../base/text/verbatim.ts";
import { clipToWidth } from "../../base/text/width.ts";
import { wrap } from "../../base/text/wrap.ts";
import { inCommands, type Vocabulary } from "./advice.ts";
import { outline } from "./outline.ts";
import { createStyle, hanging, lines, type Link, type Style } from "./style.ts";

/** What was typed, by parameter name, converted to each parameter's type. */
export type Values = Record<string, unknown>;

/** Turns a result into text for people. Every string that it gets is already safe to print. */
export type View<Result> = (result: Result, style: Style, args: Values) => string;

export const FORMATS = ["text", "json", "jsonl", "urls", "csv"] as const;
export type Format = typeof FORMATS[number];

/** Terminals that would print a hyperlink's code. Others show the link, or else its text alone. */
const WITHOUT_HYPERLINKS = /^(dumb|linux|vt\d+|eterm.*|)$/;

// Control characters could move the cursor or retitle the window; direction overrides could make
// one URL read as another.
const UNPRINTABLE = /(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;

export function printable(text: string): string {
  return text.replaceAll("\r\n", "\n").replace(UNPRINTABLE, "\ufffd");
}

export function printableCopy<Value>(value: Value): Value {
  return JSON.parse(JSON.stringify(value), (_key, member) => {
    if (typeof member === "string") return printable(member);
    if (member?.constructor !== Object) return member;
    return Object.fromEntries(Object.entries(member).map(([key, at]) => [printable(key), at]));
  });
}

/** JSON that is safe to print: `JSON.stringify` leaves some control characters as they are. */
export function printableJson(value: unknown, indent = 0): string {
  return JSON.stringify(value, null, indent)
    .replace(UNPRINTABLE, (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** How a line starts that is one of several faults: with a dash, or with its place in a batch. */
const LIST_ITEM = /^(?:- |\w+\[\d+\]: )/;

function wrapList(text: string, columns: number): string {
  return text.replace(
    /.+/g,
    (line) =>
      LIST_ITEM.test(line) ? wrap(line, columns - 2).replaceAll("\n", "\n  ") : wrap(line, columns),
  );
}

/** A quoted passage is there to be copied, so it gets its own lines, as it is. */
function wrapAroundPassages(message: string, columns: number): string {
  const parts = message.split(new RegExp(`(${PASSAGE.source})`, "s"));
  return lines(...parts.map((part, at) => at % 2 === 1 ? part : wrapList(part.trim(), columns)));
}

/**
 * Whether an error on standard output could be missed: it goes down a pipe while a person watches
 * standard error, or into a file of its own. A program that reads both streams gets it only once.
 */
function isOutputOutOfSight(): boolean {
  if (Deno.stdout.isTerminal()) return false;
  if (Deno.stderr.isTerminal()) return true;
  const { fstatSync } = process.getBuiltinModule("node:fs");
  const [output, errors] = [fstatSync(1), fstatSync(2)];
  return output.isFile() && (output.ino !== errors.ino || output.dev !== errors.dev);
}

export interface Rendering {
  text: string;
  links: Link[];
}

/** Standard output and error: text for a person at a terminal, and JSON for anything else. */
export class Terminal {
  readonly format: Format;
  readonly forPeople: boolean;
  readonly style: Style;
  /** The height of the screen that standard output is on. A pipe has room for anything. */
  readonly rows: number;
  /** Set once a command runs whose user should read of commands and flags. */
  vocabulary?: Vocabulary;
  #errorsAsJson: boolean;
  #showingProgress = false;

  constructor(format?: Format) {
    const isTerminal = Deno.stdout.isTerminal();
    this.format = format ?? (isTerminal ? "text" : "json");
    this.forPeople = this.format === "text";
    this.#errorsAsJson = this.format === "json";
    // Progress and questions go to standard error, and must fit there also when output is piped.
    const size = isTerminal || Deno.stderr.isTerminal() ? Deno.consoleSize() : undefined;
    this.rows = isTerminal && size?.rows || Infinity;
    const colour = this.forPeople && isTerminal && !Deno.noColor;
    const hyperlinks = colour && !WITHOUT_HYPERLINKS.test(Deno.env.get("TERM") ?? "");
    this.style = createStyle(colour, size?.columns || 100, hyperlinks);
  }

  /** Prints a result: through its view for people, else as one JSON document. */
  show<Result>(result: Result, view: View<Result> = outline, args: Values = {}): void {
    this.print(
      this.forPeople
        ? this.render(result, view, args).text
        : printableJson(result, Deno.stdout.isTerminal() ? 2 : 0),
    );
  }

  /** A result as text for people, and the pages that the view numbered. */
  render<Result>(result: Result, view: View<Result> = outline, args: Values = {}): Rendering {
    const links: Link[] = [];
    const style = { ...this.style, number: (link: Link): number => links.push(link) };
    return { text: view(printableCopy(result), style, printableCopy(args)), links };
  }

  /** A result with its messages worded for this terminal. In JSON they read as an agent's. */
  async word<Result>(result: Result): Promise<Result> {
    return this.format === "json" ? result : await this.#inCommands(result);
  }

  async #inCommands<Value>(value: Value): Promise<Value> {
    return this.vocabulary ? await inCommands(value, this.vocabulary) as Value : value;
  }

  async showError(error: unknown): Promise<void> {
    if (this.#errorsAsJson) {
      this.print(printableJson(errorFields(error)));
      if (!isOutputOutOfSight()) return;
    }
    const message = printable(`error: ${await this.#inCommands(sentenceOf(error))}`);
    const columns = Deno.stderr.isTerminal() ? this.style.columns : Infinity;
    this.tell(wrapAroundPassages(message, columns).replace("error:", this.style.red));
  }

  keepErrorsOffOutput(): void {
    this.#errorsAsJson = false;
  }

  /** Prints a line of our own words to standard output. */
  print(text: string): void {
    this.#write(Deno.stdout, `${text}\n`);
  }

  /** Prints a line of our own words to standard error. */
  tell(text: string): void {
    this.#write(Deno.stderr, `${text}\n`);
  }

  /** Prints a warning, which may quote anyone's words, to standard error. */
  warn(message: string): void {
    this.tell(hanging(this.style, this.style.yellow("warning: "), printable(message)));
  }

  /** Shows what long work is doing, on a line that the next output replaces. */
  progress(message: string): void {
    if (!Deno.stderr.isTerminal()) return;
    const line = clipToWidth(printable(message).replace(/\s+/g, " "), this.style.columns - 1);
    this.#write(Deno.stderr, this.style.dim(line));
    this.#showingProgress = true;
  }

  endProgress(): void {
    if (this.#showingProgress) writeAll(Deno.stderr, new TextEncoder().encode("\r\x1b[K"));
    this.#showingProgress = false;
  }

  #write(stream: typeof Deno.stdout, text: string): void {
    try {
      this.endProgress();
      writeAll(stream, new TextEncoder().encode(text));
    } catch (error) {
      // `| head` closes the pipe once it has read enough.
      if (!(error instanceof Deno.errors.BrokenPipe)) throw error;
    }
  }
}
