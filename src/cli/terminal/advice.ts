/** Words messages for a person, who knows commands and flags rather than tools and arguments. */
import { Message, type MessagePart, type ToolMention, wordForAgent } from "../../base/message.ts";

/** The tool that a command calls, and the flag or positional that sets each of its arguments. */
export interface ToolBinding {
  tool: string;
  parameters: Record<string, string>;
}

export interface Vocabulary {
  /** How the running command's arguments are typed. */
  parameters: ToolBinding["parameters"];
  /** Loads every command, which takes time, so it is called only when a message names a tool. */
  commands(): Promise<{ name: string; calls?: ToolBinding }[]>;
}

/** A copy of a value in which every message has become the string that a person should read. */
export async function inCommands(value: unknown, vocabulary: Vocabulary): Promise<unknown> {
  if (value instanceof Message) {
    return (await Promise.all(value.parts.map((part) => word(part, vocabulary)))).join("");
  }
  if (Array.isArray(value)) return Promise.all(value.map((item) => inCommands(item, vocabulary)));
  if (value?.constructor !== Object) return value;
  const members = Object.entries(value)
    .map(async ([name, member]) => [name, await inCommands(member, vocabulary)]);
  return Object.fromEntries(await Promise.all(members));
}

async function word(part: MessagePart, vocabulary: Vocabulary): Promise<string> {
  if (typeof part === "string") return part;
  if ("forPerson" in part) return part.forPerson;
  if ("tool" in part) return await commandFor(part, vocabulary);
  const parameter = vocabulary.parameters[part.argument];
  if (!parameter) return wordForAgent(part);
  return part.index === undefined ? parameter : `${parameter} number ${part.index + 1}`;
}

async function commandFor(mention: ToolMention, vocabulary: Vocabulary): Promise<string> {
  // Of two commands that call one tool, the later is the general one: `search` follows `find`.
  const command = (await vocabulary.commands()).findLast((one) => one.calls?.tool === mention.tool);
  if (!command?.calls) return wordForAgent(mention);
  const { parameters } = command.calls;
  const args = Object.entries(mention.args).filter(([name]) => name in parameters);
  const words = args.map(([name, value]) => {
    const parameter = parameters[name]!;
    if (value === true) return parameter;
    return parameter.startsWith("--") ? `${parameter} ${value}` : value;
  });
  const lacksId = args.length > 0 && !("research_id" in mention.args);
  return `\`${[command.name, ...lacksId ? ["ID"] : [], ...words].join(" ")}\``;
}
