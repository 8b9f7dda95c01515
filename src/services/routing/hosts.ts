export const HOSTS = ["codex", "claude_code", "pi", "dsh", "unknown"] as const;
export type Host = typeof HOSTS[number];

interface Collaboration {
  subagentTools: string[];
  workflowTools: string[];
  workflowCommand?: string;
  deepResearchCommand?: string;
}

/** What each host calls its ways of sharing out work. */
export const COLLABORATION: Record<Host, Collaboration> = {
  codex: { subagentTools: ["spawn_agent"], workflowTools: [] },
  claude_code: {
    subagentTools: ["Agent", "Task", "subagent"],
    workflowTools: ["Workflow", "workflow"],
    workflowCommand: "/bookmark-research:batch",
    deepResearchCommand: "/deep-research",
  },
  pi: { subagentTools: ["subagent"], workflowTools: ["pi_subagent_workflow"] },
  dsh: { subagentTools: ["subagent", "agent"], workflowTools: ["workflow"] },
  unknown: { subagentTools: [], workflowTools: [] },
};

/** Research servers that a user may add to their host. Each needs all of its tools. */
export const RESEARCH_SERVERS = {
  exa: { url: "https://mcp.exa.ai/mcp?tools=agent_run", tools: ["agent_run"] },
  parallel: {
    url: "https://task-mcp.parallel.ai/mcp",
    tools: ["createDeepResearch", "getStatus", "getResultMarkdown"],
  },
  tavily: { url: "https://mcp.tavily.com/mcp/", tools: ["tavily_research"] },
};

/**
 * The first observed tool with one of the names, exactly or after a host's prefix.
 *
 * @example
 * findObserved(["mcp__exa__agent_run"], ["agent_run"]); // "mcp__exa__agent_run"
 */
export function findObserved(observed: string[], names: string[]): string | undefined {
  return observed.find((tool) =>
    names.some((name) =>
      tool === name || ["__", ".", ":"].some((joint) => tool.endsWith(joint + name))
    )
  );
}
