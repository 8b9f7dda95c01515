import { Interruption } from "../../base/errors.ts";
import { writeAll } from "../../base/storage/files.ts";
import { wrap } from "../../base/text/wrap.ts";
import { indent, lines } from "./style.ts";
import { printable, type Terminal } from "./terminal.ts";

/** The words that a prompt needs beside its question. */
export interface PromptWords {
  oneOf: string;
  anyOf: string;
}

const ENGLISH: PromptWords = { oneOf: "Type one of", anyOf: "Type one or more of" };

/** Whether there is a person to ask. Piped input is never taken for answers. */
export function canPrompt(): boolean {
  return Deno.stdin.isTerminal() && Deno.stderr.isTerminal();
}

/**
 * Questions on standard error. Enter keeps the value offered; Ctrl-C and Ctrl-D throw
 * an {@link Interruption}.
 */
export class Prompts {
  constructor(readonly terminal: Terminal, readonly words: PromptWords = ENGLISH) {}

  /** Lines of `question` after the first explain it. `hint` stands before the value offered. */
  async text(question: string, current: string, hint = ""): Promise<string> {
    const { bold, dim, cyan, columns } = this.terminal.style;
    const [asked = "", ...notes] = question.split("\n");
    const explained = notes.map((note) => dim(indent(wrap(note, columns - 2))));
    this.terminal.tell(lines(bold(wrap(asked, columns)), ...explained));
    const offer = cyan(`[${printable(current)}]`);
    return await readLine(`  ${hint && `${hint} `}${offer} `, true) || current;
  }

  /** Shows nothing of what is typed. */
  secret(question: string): Promise<string> {
    return readLine(`${this.terminal.style.bold(question)} `, false);
  }

  async confirm(question: string, current: boolean): Promise<boolean> {
    while (true) {
      const answer = await this.text(question, current ? "y" : "n", "y / n");
      if (/^(y|yes|是)$/i.test(answer)) return true;
      if (/^(n|no|否)$/i.test(answer)) return false;
      this.complain(`${this.words.oneOf}: y, n`);
    }
  }

  async choose<Choice extends string>(
    question: string,
    choices: readonly Choice[],
    current: Choice,
  ): Promise<Choice> {
    while (true) {
      const answer = (await this.text(question, current, choices.join(" / "))).toLowerCase();
      if (choices.includes(answer as Choice)) return answer as Choice;
      this.complain(`${this.words.oneOf}: ${choices.join(", ")}`);
    }
  }

  /** Takes names parted by commas or spaces, or `none` where `optional`. */
  async chooseMany<Choice extends string>(
    question: string,
    choices: readonly Choice[],
    current: readonly Choice[],
    optional = false,
  ): Promise<Choice[]> {
    const hint = [...choices, ...optional ? ["none"] : []].join(", ");
    while (true) {
      const answer = (await this.text(question, current.join(", ") || "none", hint)).toLowerCase();
      if (optional && answer === "none") return [];
      const names = [...new Set(answer.split(/[\s,，、]+/).filter(Boolean))] as Choice[];
      if (names.length > 0 && names.every((name) => choices.includes(name))) return names;
      this.complain(`${this.words.anyOf}: ${hint}`);
    }
  }

  complain(message: string): void {
    this.terminal.tell(this.terminal.style.yellow(`  ${printable(message)}`));
  }
}

function readLine(prompt: string, echo: boolean): Promise<string> {
  // A static import of the terminal modules, as prompt libraries make, would slow every command.
  const reader = process.getBuiltinModule("node:readline")
    .createInterface({
      input: process.stdin,
      output: echo ? process.stderr : undefined,
      terminal: true,
    });
  const write = (text: string): void => writeAll(Deno.stderr, new TextEncoder().encode(text));
  return new Promise((resolve, reject) => {
    const interrupt = (): void => {
      write("\n");
      reject(new Interruption());
    };
    reader.once("close", interrupt);
    reader.question(prompt, (answer) => {
      reader.off("close", interrupt).close();
      if (!echo) write("\n");
      resolve(answer.trim());
    });
    if (!echo) write(prompt);
  });
}
