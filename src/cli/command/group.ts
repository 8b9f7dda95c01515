import type { Command } from "./command.ts";

export interface CommandGroup {
  title: string;
  /** The first words of its commands, so that one can be found without loading the others. */
  words: string[];
  load(): Promise<{ commands: Command[] }>;
}

/** The commands that start with `word`, or all of them. */
export async function commandsIn(groups: CommandGroup[], word?: string): Promise<Command[]> {
  const wanted = groups.filter(({ words }) => word === undefined || words.includes(word));
  const commands = (await Promise.all(wanted.map((group) => group.load())))
    .flatMap((group) => group.commands);
  return commands.filter(({ name }) => word === undefined || name.split(" ")[0] === word);
}
