import { join } from "node:path";
import { AGENT_PAGE_BYTES, createContext } from "../../src/settings/context.ts";
import { type Call, callerFor } from "../../tests/support/call.ts";
import { QUESTION, ScriptedAgent } from "../../tests/support/agent.ts";
import { article, startStandIns } from "../../tests/support/standins/mod.ts";
import {
  type BenchOptions,
  type Figure,
  isolated,
  medianTimes,
  PROGRAM,
  run,
  timeRatio,
} from "../measure.ts";

const FILLER = "More of the page follows, as on any real one. ".repeat(200);

export default async function* ({ scratch }: BenchOptions): AsyncIterable<Figure> {
  await using web = await startStandIns();
  web.setAnyPage((url) => ({ title: "A page", text: `${article(url)}\n\n${FILLER}` }));
  const env: Record<string, string> = { HOME: scratch, ...isolated(scratch), ...web.keyedEnv };
  const context = { ...createContext((name) => env[name]), pageBytes: AGENT_PAGE_BYTES };
  await using _resources = context.resources;
  const call = callerFor(context);

  const toReport = async (count: number): Promise<unknown> =>
    await (await readTask(call, count)).finish("completed");
  // Otherwise the small task would pay for warming up, which flatters the ratio.
  await toReport(200);
  const whole = await medianTimes(3, { small: () => toReport(200), large: () => toReport(2000) });
  yield {
    name: "From start to report: 2,000 URLs against 200",
    ...timeRatio(whole.large, whole.small),
    atMost: 12,
  };

  const [small, large] = [await readTask(call, 200), await readTask(call, 10_000)];
  const entry = {
    kind: "claim",
    question_id: QUESTION.id,
    statement: "It is meant for beginners.",
    citations: [{ source_id: "s1", quote: "new to the subject" }],
  };
  const input = join(scratch, "entry.json");
  Deno.writeTextFileSync(input, JSON.stringify(entry));
  const ways = {
    "in a running server": (research_id: string) => call("research_record", { research_id, entry }),
    "as a whole process": (id: string) =>
      run([...PROGRAM, "research", "record", id, "--input", input], env),
  };
  for (const [way, record] of Object.entries(ways)) {
    const times = await medianTimes(31, {
      small: () => record(small.researchId),
      large: () => record(large.researchId),
    });
    yield {
      name: `One record ${way}: 10,000 reviewed URLs against 200`,
      ...timeRatio(times.large, times.small),
      atMost: 3,
    };
  }
}

/** A new task in which every URL has been fetched, quoted and reviewed. */
async function readTask(call: Call, count: number): Promise<ScriptedAgent> {
  const { research_id } = await call("research_start", {
    brief: "Read them all.",
    questions: [QUESTION],
    urls: Array.from({ length: count }, (_none, at) => `https://site-${at}.example/`),
    budget: { max_fetch_calls: Math.ceil(count / 8) },
  }) as { research_id: string };
  const agent = new ScriptedAgent(call, research_id);
  await agent.readAll();
  return agent;
}
