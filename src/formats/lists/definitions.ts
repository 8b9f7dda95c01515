import type { Token } from "markdown-it";
import type { RecordFields } from "../tree/builder.ts";
import { withScheme } from "../tree/typed_address.ts";
import { leadsOutside } from "./lines.ts";

const DEFINITION = /\[([^[\]]+)\]:\s*<?([^\s<>]+)/;

/**
 * The lines such as `[Rye]: https://…` that no link or image refers to, each with its bookmark.
 * Markdown shows nothing for them, but whoever wrote one meant to keep the link.
 */
export function unusedDefinitions(tokens: Token[], text: string): Map<Token, RecordFields> {
  const definitions = tokens.filter(({ type }) => type === "reference_definition");
  if (definitions.length === 0) return new Map();
  const used = new Set(tokens.flatMap(({ children }) => children ?? []).map(labelOf));
  const lines = text.split("\n");
  return new Map(definitions.flatMap((token): [Token, RecordFields][] => {
    // Only the first definition of a label is ever referred to.
    if (used.delete(labelOf(token))) return [];
    const [, title, url] = DEFINITION.exec(lines.slice(...token.map!).join("\n")) ?? [];
    return url && leadsOutside(url) ? [[token, { title, url: withScheme(url) }]] : [];
  }));
}

function labelOf({ meta }: Token): unknown {
  return meta?.label;
}
