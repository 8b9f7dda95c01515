import { addServerByHand } from "../../hosts/known/host.ts";
import { HOSTS, named } from "../../hosts/known/mod.ts";
import { collaborationIn, findObserved, type Host, RESEARCH_SERVERS } from "../routing/hosts.ts";

export interface HostIntegration {
  id: string;
  status: "observed" | "not_observed" | "needs_host_session";
  /** The user takes these steps. We never run them, and the login stays with the host. */
  steps: string[];
}

function stepsToAdd(host: Host, name: string, url: string): string[] {
  return named(HOSTS, host)?.stepsToAddServer?.(name, url) ?? [addServerByHand(name, url)];
}

/** Rates the host's own collaboration and research servers. A visible tool does not prove a login. */
export function hostIntegrations(host: Host, observed: string[] | undefined): HostIntegration[] {
  const rate = (id: string, needs: string[][], steps: string[]): HostIntegration => {
    if (!observed) return { id, status: "needs_host_session", steps };
    const present = needs.every((alternatives) => findObserved(observed, alternatives));
    return present ? { id, status: "observed", steps: [] } : { id, status: "not_observed", steps };
  };
  const { subagentTools, workflowTools } = collaborationIn(host);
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
