/** Starts the tutorial's site on a free port. It writes bookmarks.html into `cwd`. */
export async function startPracticeSite(script, cwd) {
  const child = new Deno.Command(Deno.execPath(), {
    args: ["run", "-q", "--no-config", "--allow-all", script, "0"],
    cwd,
    stdout: "piped",
  }).spawn();
  const output = child.stdout.pipeThrough(new TextDecoderStream()).getReader();
  const [origin] = /http:\S+/.exec((await output.read()).value);
  return {
    origin,
    async [Symbol.asyncDispose]() {
      child.kill();
      await Promise.all([output.cancel(), child.status]);
    },
  };
}
