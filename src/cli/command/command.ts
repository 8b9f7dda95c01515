import type { Context } from "../../settings/context.ts";
import type { JsonSchema } from "../../tools/definition/listing.ts";
import type { ToolBinding } from "../terminal/advice.ts";
import type { Terminal, Values } from "../terminal/terminal.ts";
import type { Need } from "./permissions.ts";

export type { Values };

/** A flag or a positional argument, described by the JSON Schema of its value. */
export interface Parameter {
  /** As typed, without dashes, for a flag; in capitals for a positional. */
  name: string;
  /** A boolean flag is a switch, and a list is repeatable. */
  schema: JsonSchema;
  required?: boolean;
  /** For a positional: a word that starts with one dash is a value, and no unknown flag. */
  takesDashes?: boolean;
  /** For a flag: the parameter of which it is another spelling. */
  sameAs?: string;
}

export interface Syntax {
  positionals?: Parameter[];
  flags?: Parameter[];
}

export interface Command {
  /** The words that select it, such as `research start`. */
  name: string;
  summary: string;
  /** Arguments after the program's name, as a user would type them. */
  example: string;
  /**
   * What it may reach. Everything else is given up before `run`. A function can decide by the
   * arguments, or ask the user first, but must read no other input.
   */
  needs?:
    | Need[]
    | ((values: Values, context: Context, terminal: Terminal) => Need[] | Promise<Need[]>);
  /** Standard output carries a protocol, so even a failure to start goes to standard error. */
  speaksProtocol?: boolean;
  /**
   * It adds or removes bookmarks or saved texts, so the vectors are brought up to date after it.
   */
  changesTexts?: boolean;
  calls?: ToolBinding;
  /**
   * Its user types the names of tools and fields, so its errors use those too, and not commands and
   * flags.
   */
  speaksOfTools?: boolean;
  /** This is a function, so that only the command being run builds its schemas. */
  syntax(): Syntax;
  /** Gives the exit code. */
  run(values: Values, context: Context, terminal: Terminal): number | Promise<number>;
}

export function switchFlag(name: string, help: string): Parameter {
  return { name, schema: { type: "boolean", help } };
}
