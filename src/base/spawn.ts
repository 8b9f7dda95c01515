/** Starts a program from PATH, without a shell. */
export function spawn(name: string, options: Deno.CommandOptions): Deno.ChildProcess {
  try {
    return new Deno.Command(name, options).spawn();
  } catch (error) {
    // Deno starts nothing while a loader variable is set. Only its message can tell us which.
    const loaderVariables = String(error).match(/\b(DY)?LD_\w+/g);
    if (!loaderVariables) throw error;
    const env = Object.fromEntries(loaderVariables.map((key) => [key, ""]));
    return new Deno.Command(name, { ...options, env }).spawn();
  }
}
