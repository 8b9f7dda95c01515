import type { Context } from "../../settings/context.ts";
import type { ProviderName } from "../../settings/schema.ts";
import { loadSettings } from "../../settings/settings.ts";
import { distinctPairs, type Pair, type SearchResult, searchWeb } from "./search.ts";

export interface SearchWebRequest {
  targets: (string | Pair)[];
  providers?: ProviderName[];
  limit_per_target?: number;
  timeout_seconds?: number;
}

/** Searches as the settings say. Naming providers turns the fallbacks off. */
export async function searchAsConfigured(
  context: Context,
  request: SearchWebRequest,
): Promise<SearchResult> {
  const { search } = loadSettings(context);
  return await searchWeb(context, {
    pairs: distinctPairs(request.targets),
    primary: request.providers ?? search.providers,
    fallback: request.providers ? [] : search.fallback_providers,
    limit: request.limit_per_target ?? search.limit_per_target,
    timeoutSeconds: request.timeout_seconds,
  });
}
