import { errorFields, sentenceOf } from "../../base/errors.ts";
import { writeAll } from "../../base/storage/files.ts";
import { PASSAGE } from "../../base/text/verbatim.ts";
import { clipToWidth } from "../../base/text/width.ts";
import { wrap } from "../../base/text/wrap.ts";
import { inCommands, type Vocabulary } from "./advice.ts";
import { outline } from "./outline.ts";
import { createStyle, hanging, lines, type Style } from "./style.ts";

/** What was typed, by parameter name, converted to each parameter's type. */
export type Values = Record<string, unknown>;

/** Turns a result into text for people. Every string that it gets is already safe to print. */
export type View<Result> = (result: Result, style: Style, args: Values) => string;

// Control characters could move the cursor or retitle the window; direction overrides could make
// one URL read as another.
const UNPRINTABLE = /(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;

export function printable(text: string): string {
  return text.replaceAll("\r\n", "\n").replace(UNPRINTABLE, "\ufffd");
}

function printableCopy<Value>(value: Value): Value {
  return JSON.parse(JSON.stringify(value), (_key, member) => {
    if (typeof member === "string") return printable(member);
    if (member?.constructor !== Object) return member;
    return Object.fromEntries(Object.entries(member).map(([key, at]) => [printable(key), at]));
  });
}

/** JSON that is safe to print: `JSON.stringify` leaves some control characters as they are. */
function printableJson(value: unknown, indent = 0): string {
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

/** Standard output and error: text for a person at a terminal, and JSON for anything else. */
export class Terminal {
  readonly forPeople: boolean;
  readonly style: Style;
  /** Set once a command runs whose user should read of commands and flags. */
  vocabulary?: Vocabulary;
  #errorsAsJson: boolean;
  #showingProgress = false;

  constructor(json: boolean) {
    const isTerminal = Deno.stdout.isTerminal();
    this.forPeople = isTerminal && !json;
    this.#errorsAsJson = !this.forPeople;
    // Progress and questions go to standard error, and must fit there also when output is piped.
    const columns = (isTerminal || Deno.stderr.isTerminal()) && Deno.consoleSize().columns || 100;
    this.style = createStyle(this.forPeople && !Deno.noColor, columns);
  }

  /** Prints a result: through its view for people, else as one JSON document. */
  show<Result>(result: Result, view: View<Result> = outline, args: Values = {}): void {
    this.print(
      this.forPeople
        ? view(printableCopy(result), this.style, printableCopy(args))
        : printableJson(result, Deno.stdout.isTerminal() ? 2 : 0),
    );
  }

  /** A result with its messages worded for this terminal. Without this they read as an agent's. */
  async word<Result>(result: Result): Promise<Result> {
    return this.vocabulary ? await inCommands(result, this.vocabulary) as Result : result;
  }

  async showError(error: unknown): Promise<void> {
    if (this.#errorsAsJson) return this.print(printableJson(errorFields(error)));
    const message = printable(`error: ${await this.word(sentenceOf(error))}`);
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
