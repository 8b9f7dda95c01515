import type { Context } from "../../settings/context.ts";
import type { ProviderName } from "../../settings/schema.ts";
import { PROVIDER } from "../providers/mod.ts";
import type { Call } from "../providers/provider.ts";
import { type Failure, ProviderError } from "../transport/failure.ts";
import type { RemoteTool } from "../transport/mcp/session.ts";
import { fitCall } from "./fit_call.ts";
import { Gateway, startWebCall } from "./gateway.ts";

export type Probe =
  & { provider: ProviderName }
  & (
    | { status: "ok"; tools: string[]; can_search: boolean; can_fetch: boolean }
    | { status: "not_probed" }
    | { status: "error" } & Failure
  );

/** Lists a provider's tools afresh. That costs no quota, and does not show that retrieval works. */
export async function probeProvider(
  context: Context,
  provider: ProviderName,
  timeoutSeconds?: number,
): Promise<Probe> {
  const { mcp, searchCall, readCall } = PROVIDER[provider];
  if (!mcp) return { provider, status: "not_probed" };
  const webCall = startWebCall(context, timeoutSeconds);
  const outcome = await Gateway.of(context)
    .inTurn(webCall, provider, (connection) => connection.refreshCatalogue(webCall));
  if (outcome.failure) return { provider, status: "error", ...outcome.failure };

  const sample = { query: "a", limit: 1, urls: ["a"], maxCharacters: 1, processId: "a" };
  const [search, read] = [searchCall(sample), readCall(sample)];
  // Only the tools that we would call are named: the others' names are a stranger's text.
  const tools = outcome.value.map(({ name }) => name)
    .filter((name) => [search.tool, read.tool].includes(name.replaceAll("-", "_")));
  const [can_search, can_fetch] = [fits(search, outcome.value), fits(read, outcome.value)];
  return { provider, status: "ok", tools, can_search, can_fetch };
}

function fits(call: Call, catalogue: RemoteTool[]): boolean {
  try {
    fitCall(call, catalogue);
    return true;
  } catch (error) {
    if (error instanceof ProviderError) return false;
    throw error;
  }
}
