import { join } from "node:path";
import { CHECKOUT } from "../../tests/support/program.ts";
import {
  type BenchOptions,
  type Figure,
  isolated,
  percentile,
  PROGRAM,
  run,
  timeRatio,
  usageOf,
} from "../measure.ts";

const RELEASE = "7735831";
const ROUNDS = 7;

/** GNU time counts hundredths of a second, which is too coarse for a single start. */
const STARTS_A_ROUND = 5;
const REPEAT = `for _ in $(seq ${STARTS_A_ROUND}); do "$@" || exit; done`;

const COMMANDS = [["--version"], ["status"], ["find", "starter"], ["search-archive", "starter"]];

/** Commands that read no page, on the demo canvas, against the first release built from git. */
export default async function* ({ scratch }: BenchOptions): AsyncIterable<Figure> {
  const programs = [PROGRAM, await buildRelease(join(scratch, "release"))]
    .map((words, at) => ({ words, env: isolated(join(scratch, String(at))) }));
  for (const { words, env } of programs) {
    await run([...words, "sync", join(CHECKOUT, "demo/canvas"), "--mode", "snapshot"], env);
  }
  for (const command of COMMANDS) {
    const times = programs.map((): number[] => []);
    for (let round = 0; round < ROUNDS; round++) {
      for (const [at, { words, env }] of programs.entries()) {
        const { cpuSeconds } = await usageOf(["sh", "-c", REPEAT, "sh", ...words, ...command], env);
        times[at]!.push(cpuSeconds * 1000 / STARTS_A_ROUND);
      }
    }
    yield {
      name: `CPU time of \`${command.join(" ")}\`, against ${RELEASE}`,
      ...timeRatio(percentile(times[0]!, 50), percentile(times[1]!, 50)),
      atMost: 1.15,
    };
  }
}

/** Gives its command line, which is ours with its bundle and its permissions. */
async function buildRelease(folder: string): Promise<string[]> {
  Deno.mkdirSync(folder);
  await run(["git", "-C", CHECKOUT, "archive", "--output", `${folder}.tar`, RELEASE]);
  await run(["tar", "-xf", `${folder}.tar`, "-C", folder]);
  await run([Deno.execPath(), "task", "--config", join(folder, "deno.json"), "bundle"]);
  const own = (word: string): string =>
    /(deno\.json|bookmark-research\.js)$/.test(word) ? word.replace(CHECKOUT, folder) : word;
  return PROGRAM.map(own);
}
