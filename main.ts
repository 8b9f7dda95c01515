import { main } from "./src/cli/main.ts";

// A single-file build has no other module for a worker to start from.
if ("WorkerGlobalScope" in globalThis) (await import("./src/tools/worker.ts")).awaitJob();
else {
  // Deno saves V8's code cache on a turn of the event loop. A command that never waits would exit
  // before the first, and so have the whole bundle parsed again on every run.
  // A timer would load twenty modules of its own, and one short wait may end within the turn.
  for (let wait = 0; wait < 4; wait++) await Promise.allSettled([Deno.lstat(".")]);
  Deno.exit(await main(Deno.args));
}
