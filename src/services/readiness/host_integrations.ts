import { shellQuote } from "../../base/text/strings.ts";
import { COLLABORATION, findObserved, type Host, RESEARCH_SERVERS } from "../routing/hosts.ts";

export interface HostIntegration {
  id: string;
  status: "observed" | "not_observed" | "needs_host_session";
  /** For the user to take. We never run them, and the login stays with the host. */
  steps: string[];
}

/** How a user adds a remote MCP server to their host, and logs in. */
function stepsToAdd(host: Host, name: string, url: string): string[] {
  const byHand = `Add ${url} to the host as the remote MCP server ${name}, and log in there.`;
  switch (host) {
    case "claude_code":
      return [
        `claude mcp add --transport http ${name} ${shellQuote(url)}`,
        `In Claude Code, run /mcp and log in to ${name}.`,
      ];
    case "codex":
      return [`codex mcp add ${name} --url ${shellQuote(url)}`, `codex mcp login ${name}`];
    case "pi":
      return ["Install an MCP extension: Pi has no client of its own.", byHand];
    case "dsh":
    case "unknown":
      return [byHand];
  }
}

/** Rates the host's own collaboration and research servers. A visible tool does not prove a login. */
export function hostIntegrations(host: Host, observed: string[] | undefined): HostIntegration[] {
  const rate = (id: string, needs: string[][], steps: string[]): HostIntegration => {
    if (!observed) return { id, status: "needs_host_session", steps };
    const present = needs.every((alternatives) => findObserved(observed, alternatives));
    return present ? { id, status: "observed", steps: [] } : { id, status: "not_observed", steps };
  };
  const { subagentTools, workflowTools } = COLLABORATION[host];
  return [
    rate("collaboration", [[...subagentTools, ...workflowTools]], [
      "Optional: turn on the host's subagents or workflows to share out large tasks.",
    ]),
    ...Object.entries(RESEARCH_SERVERS).map(([name, { url, tools }]) =>
      rate(
        `research_mcp:${name}`,
        tools.map((tool) => [tool]),
        stepsToAdd(host, `${name}-research`, url),
      )
    ),
  ];
}
