import { startEverythingRemote } from "../../support/everything_remote.ts";
import { article } from "../../support/standins/mod.ts";
import { type Shape, shapeOf } from "../shapes.ts";
import { visitCommandsWithoutTools } from "./commands.ts";
import { GONE, LAMPS, WICKS } from "./inputs.ts";
import { visitLibrary } from "./library.ts";
import { visitResearch } from "./research.ts";
import { visitSaving } from "./saving.ts";
import { visitWeb } from "./web.ts";

/** How one call ended. `outcome` is `ok` or `error` for a tool, and `exit N` for a command. */
export interface Visit {
  outcome: string;
  fields: Shape;
}

/**
 * Uses every tool over MCP and every command on the CLI, and gives the visits by names such as
 * `tool index_status: one source`. Releases are recorded under those names, so a step is never
 * renamed or removed, and a new step must leave the results of the later ones as they are.
 */
export async function takeTour(): Promise<Record<string, Visit>> {
  const visits: Record<string, Visit> = {};
  for (const leg of [visitWithProviders, visitSaving]) {
    await Promise.all([takeLeg(leg, "tool", visits), takeLeg(leg, "command", visits)]);
  }
  // The two fronts take their steps in no fixed order, and a record should not show that.
  return Object.fromEntries(Object.entries(visits).sort(([a], [b]) => a < b ? -1 : 1));
}

async function visitWithProviders(world): Promise<void> {
  await visitWeb(world);
  await visitLibrary(world);
  await visitResearch(world);
  await world.stopServer();
  if (world.front === "command") await visitCommandsWithoutTools(world);
}

/** Each leg has a home of its own. Its server starts with the first call, after any settings. */
async function takeLeg(leg, front: "tool" | "command", visits: Record<string, Visit>) {
  const keys = { OPENAI_API_KEY: "invented", PARALLEL_API_KEY: "invented" };
  await using world = await startEverythingRemote(keys);
  const { box, web } = world;
  const details = { title: "An invented page", author: "A. Writer", published: "2020-01-02" };
  web.setAnyPage((url) => url === GONE ? { status: 404 } : { ...details, text: article(url) });
  web.setAnyHits(() => [LAMPS, WICKS].map((url) => ({ url, title: "A hit", snippet: "Oil." })));
  let server;

  function note(name, outcome, result) {
    if (name in visits) throw new Error(`Two steps are named ${name}.`);
    visits[name] = { outcome, fields: shapeOf(result) };
    return result;
  }

  /** Runs `command`, with `rest` split at spaces. `--input -` reads `input`. */
  async function run(label, command, rest = "", input = "") {
    const words = `${command} ${rest}`.trim().split(" ");
    const { code, stdout } = await box.run(words, { input });
    return note(`command ${command}: ${label}`, `exit ${code}`, JSON.parse(stdout));
  }

  /** One step, as a tool's call and as a command line. With no command, both tours use the tool. */
  async function step(label, tool, args = {}, command = "", rest = "") {
    if (front === "command" && command) {
      const untyped = Object.entries(args).filter(([, value]) => !rest.split(" ").includes(value));
      return await run(label, command, rest, Object.fromEntries(untyped));
    }
    server ??= await box.mcp();
    const { isError, result } = await server.attempt(tool, args);
    if (front === "command") return result;
    return note(`tool ${tool}: ${label}`, isError ? "error" : "ok", result);
  }

  await leg({ ...world, front, step, run, note, stopServer: () => server.client.close() });
}

/** Those of the tools and commands, such as `tool get_settings`, that no visit used successfully. */
export function unvisited(offered: string[], visits: Record<string, Visit>): string[] {
  const visited = Object.entries(visits)
    .filter(([, { outcome }]) => ["ok", "exit 0"].includes(outcome))
    .map(([name]) => name.split(":")[0]);
  return offered.filter((name) => !visited.includes(name));
}
