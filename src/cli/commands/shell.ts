import { PROGRAM_NAME } from "../../base/program.ts";
import type { Command } from "../command/command.ts";
import type { CommandGroup } from "../command/group.ts";
import { answerLines, SHELLS } from "../shell/scripts.ts";
import { blocks, indent, lines } from "../terminal/style.ts";

const PAGE_FOLDER = "~/.local/share/man/man1";
const VIEWER = Deno.build.os === "darwin" ? "mandoc -a" : "man -l -";

/** The commands that describe all the others. They are handed the list of which they are part. */
export function commandsAbout(groups: CommandGroup[]): Command[] {
  return [completionCommand(groups), manCommand(groups)];
}

function completionCommand(groups: CommandGroup[]): Command {
  return {
    name: "completion",
    summary: "Complete commands, flags, sources and tags with Tab",
    example: "completion zsh",
    speaksProtocol: true,
    syntax: () => ({
      positionals: [
        {
          name: "SHELL",
          required: true,
          schema: { type: "string", enum: Object.keys(SHELLS), help: "Whose script to print" },
        },
        {
          name: "TYPED",
          schema: { type: "array", help: "The script passes a command line here, after --" },
        },
      ],
    }),
    async run({ SHELL, TYPED }, context, terminal) {
      if (TYPED === undefined) {
        terminal.print(SHELLS[SHELL as string]!);
        return 0;
      }
      const { complete } = await import("../shell/complete.ts");
      terminal.print(answerLines(await complete(context, groups, TYPED as string[])));
      return 0;
    },
  };
}

function manCommand(groups: CommandGroup[]): Command {
  return {
    name: "man",
    summary: "Write the man page to a pipe or a file",
    example: "man",
    speaksProtocol: true,
    syntax: () => ({}),
    async run(_values, _context, terminal) {
      const { manPage } = await import("../shell/man_page.ts");
      const typed = (...commands: string[]): string =>
        indent(lines(...commands.map(terminal.style.cyan)));
      const howToRead = blocks(
        lines("To read the manual now:", typed(`${PROGRAM_NAME} man | ${VIEWER}`)),
        lines(
          `To keep it for \`man ${PROGRAM_NAME}\`:`,
          typed(
            `mkdir -p ${PAGE_FOLDER}`,
            `${PROGRAM_NAME} man > ${PAGE_FOLDER}/${PROGRAM_NAME}.1`,
          ),
        ),
      );
      terminal.print(terminal.forPeople ? howToRead : await manPage(groups));
      return 0;
    },
  };
}
