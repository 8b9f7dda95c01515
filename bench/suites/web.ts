import { type Context, createContext } from "../../src/settings/context.ts";
import { callTool } from "../../src/tools/definition/tool.ts";
import { searchWebTool } from "../../src/tools/web.ts";
import { startStandIns } from "../../tests/support/standins/mod.ts";
import { type BenchOptions, type Figure, isolated, medianTimes, timeRatio } from "../measure.ts";

const PROVIDER_DELAY_MS = 200;
const ROUNDS = 9;

/** Times are of tool calls in a running process: start-up would flatter the ratio. */
export default async function* webSuite({ scratch }: BenchOptions): AsyncIterable<Figure> {
  yield await measureProviders(scratch);
}

function contextWith(env: Record<string, string>): Context {
  return createContext((name) => env[name]);
}

async function measureProviders(scratch: string): Promise<Figure> {
  await using web = await startStandIns();
  web.setAnyHits(() => [{ url: "https://kites.example/", title: "Kites" }]);
  for (const provider of web.all) provider.delayMs = PROVIDER_DELAY_MS;
  // A new context each time, so that the handshakes count too.
  const searchThrough = (...providers: string[]) => async (): Promise<void> => {
    const context = contextWith({ ...isolated(scratch), ...web.keyedEnv });
    const result = await callTool(searchWebTool, { targets: ["kites"], providers }, context);
    if (result.successful_provider_count < providers.length) throw new Error("A search failed.");
  };
  const { one, two } = await medianTimes(ROUNDS, {
    one: searchThrough("exa"),
    two: searchThrough("exa", "parallel"),
  });
  return {
    name: `Search through two stand-ins of ${PROVIDER_DELAY_MS} ms each, against one`,
    ...timeRatio(two, one),
    atMost: 1.3,
  };
}
