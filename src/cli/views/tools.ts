import type { Tool } from "../../tools/definition/tool.ts";
import { blocks, glossary, type Style } from "../terminal/style.ts";

/** Each tool with its first sentence. The rest is for an agent, and would not fit the column. */
export function toolsView(
  { tools }: { tools: Pick<Tool, "name" | "description">[] },
  style: Style,
): string {
  return blocks(
    glossary(
      style,
      tools.map(({ name, description }) => [style.cyan(name), description.split(/(?<=\.) /)[0]]),
    ),
    style.dim("`bookmark-research tools TOOL` shows all of one."),
  );
}
