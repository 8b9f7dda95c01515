import type { Context } from "../settings/context.ts";
import { type CredentialName, readCredential } from "../settings/credentials.ts";
import { type ProviderName, PROVIDERS } from "../settings/schema.ts";
import { loadSettings } from "../settings/settings.ts";
import { type Probe, probeProvider } from "./gateway/probe.ts";
import { allEnded } from "./gateway/rounds.ts";
import { lacksKey, PROVIDER } from "./providers/mod.ts";
import type { Operation } from "./providers/provider.ts";
import { readersFrom } from "./read/waterfall.ts";

export interface OperationReport {
  credential_required: boolean;
  /** The keys that it needs and lacks. */
  missing: CredentialName[];
  default_role: "primary" | "fallback" | "not_selected";
}

export type ProviderReport = {
  provider: ProviderName;
  auth_mode: "api_key" | "keyless" | "anonymous";
  credential_env: CredentialName;
  operations: Record<Operation, OperationReport>;
} & (Probe | { status?: undefined });

export interface ProvidersReport {
  default_providers: ProviderName[];
  search_fallback_providers: ProviderName[];
  default_fetch_providers: ProviderName[];
  providers: ProviderReport[];
  /** This is set only after a probe. */
  successful_provider_count?: number;
}

type Roles = Record<Operation, Record<"primary" | "fallback", ProviderName[]>>;

/** What each provider needs and is used for, and with `probe`, whether it lists its tools. */
export async function describeProviders(
  context: Context,
  request: { probe: boolean; providers?: ProviderName[]; timeout_seconds?: number },
): Promise<ProvidersReport> {
  const settings = loadSettings(context);
  const { providers: primary, fallback_providers } = settings.search;
  const readers = readersFrom(settings);
  const roles: Roles = {
    search: { primary, fallback: fallback_providers.filter((name) => !primary.includes(name)) },
    fetch: { primary: readers.slice(0, 1), fallback: readers.slice(1) },
  };
  const names = request.providers ?? (request.probe ? primary : PROVIDERS);
  const providers = await allEnded(names.map(async (name): Promise<ProviderReport> => {
    const report = describe(context, name, roles);
    if (!request.probe) return report;
    return { ...report, ...await probeProvider(context, name, request.timeout_seconds) };
  }));
  const successes = providers.filter(({ status }) => status === "ok").length;
  return {
    default_providers: primary,
    search_fallback_providers: roles.search.fallback,
    default_fetch_providers: readers,
    providers,
    ...request.probe && { successful_provider_count: successes },
  };
}

function describe(context: Context, name: ProviderName, roles: Roles): ProviderReport {
  const { credential, keyless, keylessMode = "anonymous" } = PROVIDER[name];
  const keyed = keyless.length === 0 || readCredential(context, credential) !== undefined;
  const operation = (operation: Operation): OperationReport => ({
    credential_required: !keyless.includes(operation),
    missing: lacksKey(context, name, operation) ? [credential] : [],
    default_role: (["primary", "fallback"] as const)
      .find((role) => roles[operation][role].includes(name)) ?? "not_selected",
  });
  return {
    provider: name,
    auth_mode: keyed ? "api_key" : keylessMode,
    credential_env: credential,
    operations: { search: operation("search"), fetch: operation("fetch") },
  };
}
