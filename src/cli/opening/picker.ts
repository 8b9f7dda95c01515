/** The keys and the screen of the picker. `node:readline` edits the line of words. */
import type { Key } from "node:readline";
import { Interruption, UserError } from "../../base/errors.ts";
import { writeAll } from "../../base/storage/files.ts";
import type { Context } from "../../settings/context.ts";
import type { Link } from "../terminal/style.ts";
import type { Terminal, Values } from "../terminal/terminal.ts";
import { openInBrowser } from "./browser.ts";
import { Choices } from "./choices.ts";
import { frameOf } from "./frame.ts";

const ENTER_SCREEN = "\x1b[?1049h", LEAVE_SCREEN = "\x1b[?1049l";
const PAGE = 10;
const MOVES: Record<string, number> = {
  "up": -1,
  "down": 1,
  "ctrl-p": -1,
  "ctrl-n": 1,
  "pageup": -PAGE,
  "pagedown": PAGE,
};

/** A key, with the words as they stood once it was pressed. */
interface Press {
  key: string;
  words: string;
}

/** Searches as the person types, and gives the bookmark on which they press Enter. */
export async function pick(context: Context, terminal: Terminal, filters: Values): Promise<Link> {
  const choices = new Choices(context, terminal, filters);
  // A wrong filter fails here, where its message will stay on the screen.
  await choices.start();
  using held = new DisposableStack();
  const keyboard = held.use(new Keyboard());
  write(ENTER_SCREEN);
  held.defer(() => write(LEAVE_SCREEN));

  while (true) {
    write(frameOf(choices, keyboard.line, terminal.style, Deno.consoleSize()));
    // Keys that came during a search are taken together, so that typing never falls behind.
    for (const { key, words } of await keyboard.next()) {
      if (key === "escape") throw new Interruption();
      if (!(key in MOVES || key === "enter" || key === "ctrl-o")) continue;
      await choices.search(words);
      if (key in MOVES) await choices.move(MOVES[key]!);
      else if (key === "ctrl-o") await openAndStay(choices);
      else if (choices.link) return choices.link;
      else keyboard.retype(words);
    }
    await choices.search(keyboard.line.text);
  }
}

async function openAndStay(choices: Choices): Promise<void> {
  if (!choices.link) return;
  try {
    await openInBrowser(choices.link.url);
    choices.notice = "Opened.";
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    choices.notice = error.message;
  }
}

function write(text: string): void {
  writeAll(Deno.stdout, new TextEncoder().encode(text));
}

class Keyboard implements Disposable {
  // A static import of the terminal modules, as prompt libraries make, would slow every command.
  readonly #reader = process.getBuiltinModule("node:readline")
    .createInterface({
      input: process.stdin,
      terminal: true,
      historySize: 0,
      escapeCodeTimeout: 50,
    });
  #presses: Press[] = [];
  #wake = (): void => {};

  constructor() {
    const press = (key: string, words = this.#reader.line): void => {
      this.#presses.push({ key, words });
      this.#wake();
    };
    process.stdin.on("keypress", (_text: string, { ctrl, name = "" }: Key) => {
      // Enter comes as a line, which still has the words that the reader has just cleared.
      if (name !== "enter") press(ctrl ? `ctrl-${name}` : name);
    });
    this.#reader.on("line", (words) => press("enter", words));
    this.#reader.on("close", () => press("escape"));
    // Suspending would take a permission that we do not hold, so Ctrl-Z does nothing.
    this.#reader.on("SIGTSTP", () => {});
    process.stdout.on("resize", () => press("resize"));
    process.on("SIGTERM", () => press("escape"));
  }

  get line(): { text: string; cursor: number } {
    return { text: this.#reader.line, cursor: this.#reader.cursor };
  }

  retype(words: string): void {
    this.#reader.write(words);
  }

  /** Waits for a key, and gives all that have been pressed. */
  async next(): Promise<Press[]> {
    if (this.#presses.length === 0) await new Promise<void>((wake) => this.#wake = wake);
    return this.#presses.splice(0);
  }

  [Symbol.dispose](): void {
    this.#reader.close();
  }
}
