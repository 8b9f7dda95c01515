import { type Message, say, tool } from "../../base/message.ts";

const MOST_NAMES_LISTED = 20;

/** Names for an error message. `toolName` is where the rest of a long list can be seen. */
export function listNames(names: string[], toolName: string): Message {
  const rest = names.length > MOST_NAMES_LISTED ? say`, and more that ${tool(toolName)} lists` : "";
  return say`${names.slice(0, MOST_NAMES_LISTED).join(", ")}${rest}`;
}
