/** Gives up the network and subprocesses for good, except as named. The runtime then refuses them. */
export function keepOnly(needs: readonly ("net" | "run")[]): void {
  for (const name of ["net", "run"] as const) {
    if (!needs.includes(name)) Deno.permissions.revokeSync({ name });
  }
}
