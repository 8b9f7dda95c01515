import { FAILSAFE_SCHEMA, load } from "js-yaml";

const FRONT_MATTER = /^\s*---[ \t]*\n([^]*?)\n(?:---|\.\.\.)[ \t]*(?:\n|$)/;
const PROPERTY = /^["']?([\p{L}\p{N}_][\p{L}\p{N}_ -]{0,99})["']? *:([^]*)/u;

/**
 * Splits a Markdown note into its properties, by their names in lower case, and its body. A value is
 * a text or a list, never a number or a date, so that a title such as 1984 stays as written.
 */
export function splitFrontMatter(note: string): { properties: Map<string, unknown>; body: string } {
  const [head = "", yaml = ""] = FRONT_MATTER.exec(note) ?? [];
  const properties = new Map<string, unknown>();
  // Each property is parsed alone, as clippers write titles such as `A: B` without quoting them.
  for (const entry of yaml.split(/\n(?=[^\s-])/)) {
    const [, name, written = ""] = PROPERTY.exec(entry) ?? [];
    if (name) properties.set(name.trim().toLowerCase(), valueOf(written));
  }
  return { properties, body: note.slice(head.length).trim() };
}

function valueOf(written: string): unknown {
  try {
    const value = load(written, { schema: FAILSAFE_SCHEMA, maxAliases: 0 });
    const isList = Array.isArray(value) && value.every((member) => typeof member === "string");
    return typeof value === "string" || isList ? value : written.trim();
  } catch {
    return written.trim();
  }
}
