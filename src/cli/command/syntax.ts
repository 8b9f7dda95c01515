import type { Command, Parameter, Syntax } from "./command.ts";
import { GLOBAL_FLAGS } from "./parse.ts";

const folderFlag = (name: string, help: string): Parameter => ({
  name,
  schema: { type: "string", title: "DIR", help },
});

/** Flags that every command of a family takes, before or after the subcommand. */
const FAMILY_FLAGS: Record<string, Parameter[]> = {
  research: [folderFlag("directory", "Keep new tasks here, and list only these")],
  wiki: [
    folderFlag("directory", "The Wiki to use"),
    folderFlag("research-directory", "Where the cited tasks are"),
  ],
};

/** The flags that may stand before a command's words. The word after one of them is its value. */
export const EARLY_FLAGS: Parameter[] = [...GLOBAL_FLAGS, ...Object.values(FAMILY_FLAGS).flat()]
  .filter(({ schema }) => schema.type !== "boolean");

/** A command's own parameters, and those of its family. */
export function syntaxOf(command: Command): Syntax {
  const { positionals = [], flags = [] } = command.syntax();
  const family = FAMILY_FLAGS[command.name.split(" ")[0]!] ?? [];
  return { positionals, flags: [...flags, ...sourceFlag([...positionals, ...flags]), ...family] };
}

/** `--source` works wherever a source is meant, however the command itself takes one. */
function sourceFlag(parameters: Parameter[]): Parameter[] {
  const own = ["source", "SOURCE", "source-id"]
    .find((wanted) => parameters.some(({ name }) => name === wanted));
  if (own === undefined || own === "source") return [];
  const help = `The same as ${own === "SOURCE" ? own : `--${own}`}`;
  return [{ name: "source", sameAs: own, schema: { type: "string", help } }];
}
