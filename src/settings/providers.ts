/** What settings, keys and `setup` need to know of a provider. Its wire format is in web/providers. */
export interface ProviderFacts {
  label: string;
  credential: `${string}_API_KEY`;
  /** What works without a key. */
  keyless: readonly ("search" | "fetch")[];
  /** Its addresses, by their names in BOOKMARK_RESEARCH_ENDPOINTS. deno.json must allow the hosts. */
  endpoints: Record<string, string>;
}

export const PROVIDER_FACTS = {
  exa: {
    label: "Exa",
    credential: "EXA_API_KEY",
    keyless: ["search", "fetch"],
    endpoints: { exa: "https://mcp.exa.ai/mcp?tools=web_search_exa,web_fetch_exa" },
  },
  parallel: {
    label: "Parallel",
    credential: "PARALLEL_API_KEY",
    keyless: ["search", "fetch"],
    endpoints: { parallel: "https://search.parallel.ai/mcp" },
  },
  tavily: {
    label: "Tavily",
    credential: "TAVILY_API_KEY",
    keyless: ["search", "fetch"],
    endpoints: { tavily: "https://mcp.tavily.com/mcp/" },
  },
  jina: {
    label: "Jina",
    credential: "JINA_API_KEY",
    keyless: ["fetch"],
    endpoints: { jina: "https://r.jina.ai", jina_search: "https://s.jina.ai" },
  },
  deepseek: {
    label: "DeepSeek",
    credential: "DEEPSEEK_API_KEY",
    keyless: [],
    endpoints: { deepseek: "https://api.deepseek.com" },
  },
} satisfies Record<string, ProviderFacts>;
