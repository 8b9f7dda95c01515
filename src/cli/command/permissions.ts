import manifest from "../../../deno.json" with { type: "json" };
import { orRefusal, UserError } from "../../base/errors.ts";
import type { Context } from "../../settings/context.ts";
import type { Effects } from "../../tools/definition/tool.ts";

/** What a command may reach: the providers, any site if direct reading is on, or the hosts' CLIs. */
export type Need = "providers" | "sites" | "run";

export function needsOf({ network, readsSites }: Effects): Need[] {
  return readsSites ? ["providers", "sites"] : network ? ["providers"] : [];
}

/**
 * Starts the network workers that a command needs, and then gives up this thread's network for
 * good. A broad grant cannot be narrowed, but a worker keeps the one that it was started with.
 * Gives the context whose `fetch` goes to the providers' worker.
 */
export async function confine(context: Context, needs: readonly Need[]): Promise<Context> {
  if (!needs.includes("run")) Deno.permissions.revokeSync({ name: "run" });
  let { fetch } = context;
  if (needs.includes("providers") || needs.includes("sites")) {
    // A host may still start us with the flags that an earlier release wrote down. They grant the
    // providers' hosts alone, so there is nothing to narrow.
    if (Deno.permissions.querySync({ name: "net" }).state !== "granted") return context;
    trustSystemRoots();
    if (needs.includes("providers")) fetch = await startProviderWorker();
    if (needs.includes("sites")) await startSiteWorkerIfEnabled(context);
  }
  Deno.permissions.revokeSync({ name: "net" });
  return { ...context, fetch };
}

async function startProviderWorker(): Promise<typeof fetch> {
  const { confinedFetch } = await import("../../web/transport/confined_fetch.ts");
  return confinedFetch(manifest.permissions.providers.net);
}

async function startSiteWorkerIfEnabled(context: Context): Promise<void> {
  const { loadSettings } = await import("../../settings/settings.ts");
  // Broken settings must not stop a server, whose tools then say how to mend them.
  const settings = orRefusal(() => loadSettings(context));
  if (settings instanceof UserError || !settings.direct.enabled) return;
  const { SiteWorker } = await import("../../web/direct/fetch/site_worker.ts");
  context.resources.use(SiteWorker, context);
}

/**
 * Has Deno trust the system's root certificates beside its own, as a company's proxy needs. Deno
 * reads the variable when it first needs roots, so setting it here serves every way of starting.
 */
function trustSystemRoots(): void {
  const variable = "DENO_TLS_CA_STORE";
  if (Deno.env.get(variable)) return;
  Deno.env.set(variable, "system,mozilla");
  try {
    Deno.createHttpClient({}).close();
  } catch {
    // A store that cannot be read, as with a stale SSL_CERT_FILE, would fail every request.
    Deno.env.delete(variable);
  }
}
