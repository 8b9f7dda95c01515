import { PROGRAM_NAME, PROGRAM_VERSION, SHORT_NAME } from "../../base/program.ts";
import { lines } from "../../base/text/strings.ts";
import type { Command, Parameter } from "../command/command.ts";
import type { CommandGroup } from "../command/group.ts";
import { GLOBAL_FLAGS } from "../command/parse.ts";
import { syntaxOf } from "../command/syntax.ts";
import { CONVENTIONS, describeValue, flagUsage, PURPOSE, usageLine } from "../command/usage.ts";

const VARIABLES = {
  BOOKMARK_RESEARCH_DATA_DIR: "Where the index, snapshots, saved pages, tasks and the Wiki are " +
    `kept. By default ~/.local/share/${PROGRAM_NAME}.`,
  BOOKMARK_RESEARCH_CONFIG:
    `The settings file. By default ~/.config/${PROGRAM_NAME}/settings.json.`,
  NO_COLOR: "Turns off colours and hyperlinks.",
};

/** The manual in roff, made from the same declarations as `--help`. */
export async function manPage(groups: CommandGroup[]): Promise<string> {
  const sections = await Promise.all(groups.map(async ({ title, load }) => {
    return lines(`.SH ${title.toUpperCase()}`, ...(await load()).commands.map(commandSection));
  }));
  return lines(
    `.TH ${PROGRAM_NAME.toUpperCase()} 1 "" "${PROGRAM_NAME} ${PROGRAM_VERSION}"`,
    // Flags and paths must not be hyphenated, or they could not be copied.
    ".nh\n.ad l",
    ".SH NAME",
    `${text(`${PROGRAM_NAME}, ${SHORT_NAME}`)} \\- ${text(PURPOSE.toLowerCase().slice(0, -1))}`,
    ".SH SYNOPSIS",
    `${bold(PROGRAM_NAME)} COMMAND [ARGUMENTS] [FLAGS]`,
    ".SH DESCRIPTION",
    text(`${CONVENTIONS} Every command takes these flags:`),
    ...GLOBAL_FLAGS.map(flagEntry),
    ...sections,
    ".SH ENVIRONMENT",
    ...Object.entries(VARIABLES).map(([name, meaning]) => entry(name, meaning)),
  );
}

function commandSection(command: Command): string {
  const syntax = syntaxOf(command);
  return lines(
    `.SS ${text(command.name)}`,
    text(`${command.summary}.`),
    `.PP\n${bold(usageLine(command, syntax))}`,
    ...(syntax.positionals ?? []).map(({ name, schema }) => entry(name, describeValue(schema))),
    ...(syntax.flags ?? []).map(flagEntry),
    `.PP\n${text(`Example: ${PROGRAM_NAME} ${command.example}`)}`,
  );
}

function flagEntry(flag: Parameter): string {
  return entry(flagUsage(flag), describeValue(flag.schema));
}

function entry(term: string, meaning: string): string {
  return lines(".TP", bold(term), text(meaning));
}

function bold(words: string): string {
  return `\\fB${text(words)}\\fR`;
}

/** The characters that roff would obey, or would print as typographic signs that no shell knows. */
const ESCAPES: Record<string, string> = {
  "\\": "\\e",
  "-": "\\-",
  "'": "\\(aq",
  "`": "\\(ga",
  "~": "\\(ti",
  '"': "\\(dq",
};

function text(words: string): string {
  const named = (character: string): string =>
    `\\[u${character.codePointAt(0)!.toString(16).toUpperCase().padStart(4, "0")}]`;
  return words.replace(/[\\\-'`~"]|\P{ASCII}/gu, (found) => ESCAPES[found] ?? named(found))
    .replace(/^\./gm, "\\&.");
}
