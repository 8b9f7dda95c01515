const MOST_NAMES_LISTED = 20;

/** Names for an error message. `tool` is where the rest of a long list can be seen. */
export function listNames(names: string[], tool: string): string {
  const rest = names.length > MOST_NAMES_LISTED ? `, and more that ${tool} lists` : "";
  return names.slice(0, MOST_NAMES_LISTED).join(", ") + rest;
}
