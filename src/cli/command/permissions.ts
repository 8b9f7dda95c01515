import manifest from "../../../deno.json" with { type: "json" };
import { orRefusal, UserError } from "../../base/errors.ts";
import type { Context } from "../../settings/context.ts";
import type { Effects } from "../../tools/definition/tool.ts";

/**
 * What a command may reach: the providers, any site if direct reading is on, the hub that has the
 * embedding model, the hosts' CLIs, or the program that opens a browser.
 */
export type Need = "providers" | "sites" | "hub" | "run" | "opener";

const OPENERS: Record<string, [program: string, ...args: string[]]> = {
  darwin: ["open"],
  windows: ["rundll32", "url.dll,FileProtocolHandler"],
  other: ["xdg-open"],
};

/** The command line that opens a URL on this system, without the URL. */
export const OPENER: [program: string, ...args: string[]] = OPENERS[Deno.build.os] ??
  OPENERS.other!;

export function needsOf({ network, readsSites }: Effects): Need[] {
  return readsSites ? ["providers", "sites"] : network ? ["providers"] : [];
}

/**
 * Starts the network workers that a command needs, and then gives up this thread's network for
 * good. A broad grant cannot be narrowed, but a worker keeps the one that it was started with.
 * Gives the context whose `fetch` goes to the worker of the providers or of the hub.
 */
export async function confine(context: Context, needs: readonly Need[]): Promise<Context> {
  confinePrograms(needs);
  let { fetch } = context;
  if (needs.includes("providers") || needs.includes("sites") || needs.includes("hub")) {
    // A host may still start us with the flags that an earlier release wrote down. They grant the
    // providers' hosts alone, so there is nothing to narrow.
    if (Deno.permissions.querySync({ name: "net" }).state !== "granted") return context;
    dropEmptyNetworkVariables();
    trustSystemRoots();
    if (needs.includes("providers")) {
      fetch = await startFetchWorker(manifest.permissions.providers.net);
    }
    if (needs.includes("hub")) {
      const { hubHosts } = await import("../../finding/meaning/hub.ts");
      fetch = await startFetchWorker(hubHosts(context));
    }
    if (needs.includes("sites")) await startSiteWorkerIfEnabled(context);
  }
  Deno.permissions.revokeSync({ name: "net" });
  return { ...context, fetch };
}

/** Gives up every program that the command has no need of. Most commands need none. */
function confinePrograms(needs: readonly Need[]): void {
  const all = manifest.permissions.default.run;
  const hosts = all.filter((name) => Object.values(OPENERS).every(([opener]) => opener !== name));
  const kept = [
    ...needs.includes("run") ? hosts : [],
    ...needs.includes("opener") ? [OPENER[0]] : [],
  ];
  if (kept.length === 0) Deno.permissions.revokeSync({ name: "run" });
  else {
    for (const command of all.filter((name) => !kept.includes(name))) {
      Deno.permissions.revokeSync({ name: "run", command });
    }
  }
}

async function startFetchWorker(hosts: string[]): Promise<typeof fetch> {
  const { confinedFetch } = await import("../../web/transport/confined_fetch.ts");
  return confinedFetch(hosts);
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
 * A client hands on a variable that is not set as an empty one. Deno would let an empty `NO_PROXY`
 * hide `no_proxy`, and would fail every request for an empty `DENO_CERT`.
 */
function dropEmptyNetworkVariables(): void {
  for (const name of ["NO_PROXY", "DENO_CERT"]) {
    if (Deno.env.get(name) === "") Deno.env.delete(name);
  }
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
