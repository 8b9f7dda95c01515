import { indent, type Style } from "./style.ts";

/** Any result as an indented outline, for commands without a view of their own. */
export function outline(value: unknown, style: Style): string {
  if (isFlat(value)) return Array.isArray(value) ? value.join(", ") : String(value);
  if (Array.isArray(value)) {
    return value.map((item) => `- ${indent(outline(item, style)).trimStart()}`).join("\n");
  }
  return Object.entries(value as object).filter(([, member]) => !isEmpty(member))
    .map(([key, member]) => {
      const label = style.dim(`${key.replaceAll("_", " ")}:`);
      const text = outline(member, style);
      return isFlat(member) && !text.includes("\n")
        ? `${label} ${text}`
        : `${label}\n${indent(text)}`;
    }).join("\n");
}

function isFlat(value: unknown): boolean {
  if (Array.isArray(value)) return value.every((item) => typeof item !== "object");
  return value === null || typeof value !== "object";
}

function isEmpty(value: unknown): boolean {
  return value === null || value === "" ||
    (typeof value === "object" && Object.keys(value).length === 0);
}
