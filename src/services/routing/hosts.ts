import type { Host as KnownHost } from "../../hosts/known/host.ts";
import { HOSTS, named, namesOf } from "../../hosts/known/mod.ts";

/** What an agent may say that its host is. */
export const HOST_CHOICES = [...namesOf(HOSTS), "unknown"];
export type Host = typeof HOST_CHOICES[number];

export function collaborationIn(host: Host): KnownHost["collaboration"] {
  return named(HOSTS, host)?.collaboration ?? { subagentTools: [], workflowTools: [] };
}

/** Research servers that a user may add to their host. Each needs all of its tools. */
export const RESEARCH_SERVERS = {
  exa: { url: "https://mcp.exa.ai/mcp?tools=agent_run", tools: ["agent_run"] },
  parallel: {
    url: "https://task-mcp.parallel.ai/mcp",
    tools: ["createDeepResearch", "getStatus", "getResultMarkdown"],
  },
  tavily: { url: "https://mcp.tavily.com/mcp/", tools: ["tavily_research"] },
};

/** The first observed tool with one of the names, exactly or after a prefix such as `mcp__exa__`. */
export function findObserved(observed: string[], names: string[]): string | undefined {
  return observed.find((tool) =>
    names.some((name) =>
      tool === name || ["__", ".", ":"].some((joint) => tool.endsWith(joint + name))
    )
  );
}
