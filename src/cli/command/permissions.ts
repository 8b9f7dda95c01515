/** Gives up the network and subprocesses for good, except as named. The runtime then refuses them. */
export function keepOnly(needs: readonly ("net" | "run")[]): void {
  for (const name of ["net", "run"] as const) {
    if (!needs.includes(name)) Deno.permissions.revokeSync({ name });
  }
  if (needs.includes("net")) trustSystemRoots();
}

/**
 * Has Deno trust the system's root certificates beside its own, as a company's proxy needs. Deno
 * reads the variable at the first connection, so setting it here serves every way of starting.
 */
function trustSystemRoots(): void {
  const variable = "DENO_TLS_CA_STORE";
  // A host may still start us with the permissions that an earlier release wrote down.
  if (Deno.permissions.querySync({ name: "env", variable }).state !== "granted") return;
  if (!Deno.env.get(variable)) Deno.env.set(variable, "system,mozilla");
}
