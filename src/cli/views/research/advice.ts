const TOOL = "start|status|fetch|record|source|inventory|coverage|import_evidence";
/** A passage of a page, which stays as it is, or a tool with the argument that advice gives it. */
const MENTION = new RegExp(
  `<<<.*?>>>|\\bresearch_(${TOOL})\\b(?: with (filter|section) "(\\w+)")?`,
  "gs",
);

/**
 * Advice names tools, which a person knows as commands.
 *
 * @example
 * inCommands('research_status with section "claims"'); // "`research status ID --section claims`"
 */
export function inCommands(advice: string): string {
  return advice.replace(MENTION, (passage, tool?: string, flag?: string, value?: string) => {
    if (!tool) return passage;
    return `\`research ${tool.replace("_", "-")}${flag ? ` ID --${flag} ${value}` : ""}\``;
  });
}
