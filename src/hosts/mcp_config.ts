import { currentLaunch, NETWORK_VARIABLES, OWN_VARIABLES } from "./package/launch.ts";
import { SERVE_ARGS, SERVER_KEY } from "./package/manifest.ts";

interface Client {
  /** Where the entry goes. */
  file: string;
  root: "mcpServers" | "servers";
  type?: "stdio";
  /** How an entry names a variable, where the client expands such references. */
  reference?(name: string): string;
}

export const CLIENTS: Record<string, Client> = {
  "claude-desktop": {
    file: "claude_desktop_config.json (Settings, Developer, Edit Config)",
    root: "mcpServers",
  },
  cursor: {
    file: "~/.cursor/mcp.json, or a project's .cursor/mcp.json",
    root: "mcpServers",
    reference: (name) => `\${env:${name}}`,
  },
  vscode: {
    file: ".vscode/mcp.json",
    root: "servers",
    type: "stdio",
    reference: (name) => `\${env:${name}}`,
  },
  gemini: {
    file: "~/.gemini/settings.json",
    root: "mcpServers",
    reference: (name) => `\${${name}}`,
  },
};

/** The JSON that makes a client start this very program as its MCP server. */
export function mcpConfig({ root, type, reference }: Client): object {
  const { command, args } = currentLaunch();
  const names = [...OWN_VARIABLES, ...NETWORK_VARIABLES];
  const env = reference &&
    Object.fromEntries(names.map((name) => [name, reference(name)]));
  return { [root]: { [SERVER_KEY]: { type, command, args: [...args, ...SERVE_ARGS], env } } };
}
