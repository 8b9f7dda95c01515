/** Starts a program from PATH, without a shell. */
export function spawn(name: string, options: Deno.CommandOptions): Deno.ChildProcess {
  try {
    return new Deno.Command(name, options).spawn();
  } catch (error) {
    // Deno refuses to start a program while a variable such as LD_PRELOAD is set. We learn which
    // variable only from its message, and clear that one for the child.
    const loaderVariables = String(error).match(/\b(DY)?LD_\w+/g);
    if (!loaderVariables) throw error;
    const env = Object.fromEntries(loaderVariables.map((key) => [key, ""]));
    return new Deno.Command(name, { ...options, env }).spawn();
  }
}
