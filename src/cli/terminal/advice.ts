/** Messages are worded for an agent, who knows tools and fields. A person knows commands and flags. */
import { PASSAGE, VERBATIM } from "../../base/text/verbatim.ts";

/** The commands whose tool has their name, in underscores. */
const NAMESAKES = [
  ...["search-web", "fetch-web", "search-archive", "read-archive"],
  ...["write", "get", "list", "search", "lint"].map((verb) => `wiki ${verb}`),
  ...[
    ...["start", "status", "search", "fetch", "source", "record", "inventory", "coverage"],
    ...["import-evidence", "finish", "verify", "route"],
  ].map((verb) => `research ${verb}`),
  ...["prepare", "start", "status", "result", "cancel", "attach", "import"]
    .map((verb) => `research service ${verb}`),
];

/** Listed here, since asking the commands would load them all. A test keeps it true. */
export const COMMAND_OF_TOOL: Map<string, string> = new Map([
  ...NAMESAKES.map((name): [string, string] => [name.replace(/[ -]/g, "_"), name]),
  ...Object.entries({
    sync_package: "sync",
    list_browsers: "browsers",
    index_status: "status",
    source_history: "history",
    remove_source: "remove",
    search_bookmarks: "search",
    library_overview: "overview",
    find_duplicates: "duplicates",
    get_context: "context",
    search_providers: "providers",
    get_settings: "config show",
    update_settings: "config set",
    research_readiness: "readiness",
    research_services: "research service describe",
    evaluate_research: "evaluate",
  }),
]);

/** What the command line that failed knows about the names in its error. */
export interface Usage {
  /** For each field of its tool, the flag or positional that sets it. */
  parameters?: Record<string, string>;
  /** The person's own words, which may look like names of ours. */
  typed?: string[];
}

const NAME = /(?<![^\s(])(?<name>[a-z]+(?:_[a-z]+)+|[a-z]+(?=: \w+ \(--))/;
/** Some messages give both wordings: "refresh: false (--no-refresh)". */
const TWIN = /(?:: \w+)? \((?<twin>--[^)]+|`bookmark-research [^`]+`|SOURCE)\)/;
const ARGUMENT = / (?:with|and) (?:(?<flag>filter|section) "(?<value>\w+)"|(?<refresh>refresh))/;
const WORD_END = /(?=[.,;:)]*(?:\s|$))/;
const MENTION = new RegExp(
  `${PASSAGE.source}|${VERBATIM}|"[^"\\n]*"|` +
    `${NAME.source}(?:${TWIN.source}|${ARGUMENT.source})?${WORD_END.source}`,
  "gs",
);
/** After these words a field is something that data has, and no argument. */
const OF_DATA = /(?:'s|\bthe|\bhas) $/;

/**
 * Rewords the names that stand alone, outside any quotes, path, URL or command.
 *
 * @example
 * inCommands('research_status with section "claims"'); // "`research status ID --section claims`"
 */
export function inCommands(advice: string, { parameters = {}, typed = [] }: Usage = {}): string {
  return withFlagsAtFault(advice, parameters).replace(MENTION, (mention, ...rest) => {
    const [at, text, { name, twin, flag, value, refresh }] = rest.slice(-3);
    if (!name || typed.includes(name)) return mention;
    if (twin) return twin;
    const command = COMMAND_OF_TOOL.get(name);
    if (command) {
      return `\`${command}${flag ? ` ID --${flag} ${value}` : refresh ? " ID --refresh" : ""}\``;
    }
    const parameter = !OF_DATA.test(text.slice(0, at)) && parameters[name];
    return parameter ? mention.replace(name, parameter) : mention;
  });
}

/** Each clause of a refusal by a schema starts with a field, so even a plain word is known as one. */
function withFlagsAtFault(message: string, parameters: Record<string, string>): string {
  const [, faults] = /^Invalid arguments(?: for \w+)?(: .*)/s.exec(message) ?? [];
  if (!faults) return message;
  return "Invalid arguments" + faults.replace(
    /(?<=^: |; )(\w+)(?:\[(\d+)\])?(?= )/g,
    (place, field: string, index?: string) =>
      Object.hasOwn(parameters, field)
        ? parameters[field] + (index ? ` number ${Number(index) + 1}` : "")
        : place,
  );
}
