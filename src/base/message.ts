/**
 * Sentences for whoever called us. An agent knows tools and arguments, and a person at a terminal
 * knows commands and flags, so a sentence keeps such names as data and each front words them.
 */

export interface ToolMention {
  tool: string;
  args: Record<string, string | number | true>;
}

/** An argument of the call that is being answered, or one item of it. */
export interface ArgumentMention {
  argument: string;
  index?: number;
}

export interface TwoWordings {
  forAgent: string;
  forPerson: string;
}

export type Mention = ToolMention | ArgumentMention | TwoWordings;
export type MessagePart = string | Mention;

/** A sentence that names no tool or argument can stay a plain string. */
export type Sentence = string | Message;

/**
 * A sentence that keeps its parts. It becomes the agent's wording when it is turned into a string
 * or JSON, copied to another thread, or joined with `+`. Join with `say` to keep the parts.
 */
export class Message extends String {
  constructor(readonly parts: MessagePart[]) {
    super(parts.map(wordForAgent).join(""));
  }

  static join(sentences: Sentence[], separator: string): Message {
    return new Message(sentences.flatMap((one) => [separator, ...partsOf(one)]).slice(1));
  }

  toJSON(): string {
    return this.toString();
  }
}

/** Builds a message from a template. A line break and the indentation after it become one space. */
export function say(
  words: TemplateStringsArray,
  ...values: (Sentence | Mention | number)[]
): Message {
  return new Message(
    words.flatMap((text, at) => [text.replace(/\n +/g, " "), ...partsOf(values[at] ?? "")]),
  );
}

export function partsOf(value: Sentence | Mention | number): MessagePart[] {
  if (value instanceof Message) return value.parts;
  return [typeof value === "number" ? String(value) : value];
}

/** A tool to call. A person is given the command that calls it, with these arguments as flags. */
export function tool(name: string, args: ToolMention["args"] = {}): ToolMention {
  return { tool: name, args };
}

/** An argument of this call. A person is given the flag or positional that sets it. */
export function argument(name: string, index?: number): ArgumentMention {
  return { argument: name, index };
}

/**
 * An argument's name, and the flag that a person types for it. An agent is given both, since it may
 * be using the command line.
 */
export function typedAs(name: string, typed: string): TwoWordings {
  return { forAgent: `${name} (${typed})`, forPerson: typed };
}

export function wordForAgent(part: MessagePart): string {
  if (typeof part === "string") return part;
  if ("forAgent" in part) return part.forAgent;
  if ("argument" in part) {
    return part.argument + (part.index === undefined ? "" : `[${part.index}]`);
  }
  const args = Object.entries(part.args)
    .map(([name, value]) =>
      value === true ? name : typeof value === "number" ? `${name} ${value}` : `${name} "${value}"`
    );
  return args.length > 0 ? `${part.tool} with ${args.join(" and ")}` : part.tool;
}

/** A result with more warnings after its own. A result without any gets no `warnings` field. */
export function withWarnings<Result extends { warnings?: Sentence[] }>(
  result: Result,
  more: Sentence[],
): Result {
  return more.length > 0 ? { ...result, warnings: [...result.warnings ?? [], ...more] } : result;
}
