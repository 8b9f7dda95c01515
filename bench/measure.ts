import { join } from "node:path";
import { program } from "../tests/support/program.ts";

/** One measured figure. Times are compared as ratios within a run, never with a fixed number. */
export interface Figure {
  name: string;
  value: number;
  /** Such as "×" or " MB". */
  unit: string;
  atMost?: number;
  atLeast?: number;
  /** The measurements behind the value. */
  detail?: string;
}

export interface BenchOptions {
  /** A folder that is deleted after the suite. */
  scratch: string;
  /** Also measure at 1,000,000 bookmarks. */
  million: boolean;
}

/** What each file in `suites/` exports as its default. */
export type Suite = (options: BenchOptions) => AsyncIterable<Figure>;

/** The command line of the bundled program, under its real permissions. */
export const PROGRAM: string[] = [program.command, ...program.args];

/** Points the program at a data folder and settings of its own. */
export function isolated(directory: string): Record<string, string> {
  return {
    BOOKMARK_RESEARCH_DATA_DIR: join(directory, "data"),
    BOOKMARK_RESEARCH_CONFIG: join(directory, "settings.json"),
  };
}

/** Runs a command that must succeed, and gives its standard output and error. */
export async function run(
  [command, ...args]: string[],
  env: Record<string, string> = {},
): Promise<{ stdout: string; stderr: string }> {
  const output = await new Deno.Command(command!, { args, env, stdin: "null" }).output();
  const stdout = new TextDecoder().decode(output.stdout);
  const stderr = new TextDecoder().decode(output.stderr);
  if (!output.success) throw new Error(`${command} ${args.join(" ")}: ${stdout}${stderr}`);
  return { stdout, stderr };
}

/** What a whole process cost. */
export interface Usage {
  seconds: number;
  cpuSeconds: number;
  /** Peak resident memory. */
  megabytes: number;
}

/** Runs a command under GNU time. */
export async function usageOf(
  words: string[],
  env: Record<string, string> = {},
): Promise<Usage & { stdout: string }> {
  const { stdout, stderr } = await run(["time", "--format=%e %U %S %M", ...words], env);
  const [seconds, user, system, kilobytes] = stderr.trim().split("\n").at(-1)!.split(" ")
    .map(Number) as [number, number, number, number];
  return { stdout, seconds, cpuSeconds: user + system, megabytes: kilobytes / 1024 };
}

export async function peakMegabytes(words: string[], env: Record<string, string>): Promise<number> {
  return (await usageOf(words, env)).megabytes;
}

export async function milliseconds(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** The median time of each piece of work. They take turns, so that noise falls on all alike. */
export async function medianTimes<Name extends string>(
  rounds: number,
  works: Record<Name, (round: number) => unknown>,
): Promise<Record<Name, number>> {
  const names = Object.keys(works) as Name[];
  const times = names.map((): number[] => []);
  for (let round = 0; round < rounds; round++) {
    for (const [at, name] of names.entries()) {
      times[at]!.push(await milliseconds(() => works[name](round)));
    }
  }
  const medians = names.map((name, at) => [name, percentile(times[at]!, 50)]);
  return Object.fromEntries(medians);
}

export function percentile(values: number[], rank: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * rank / 100) - 1]!;
}

/** The `value`, `unit` and `detail` of a figure that compares two times. */
export function timeRatio(top: number, bottom: number): Pick<Figure, "value" | "unit" | "detail"> {
  return { value: top / bottom, unit: "×", detail: `${formatTime(top)} / ${formatTime(bottom)}` };
}

export function formatTime(ms: number): string {
  return ms < 1000 ? `${Number(ms.toPrecision(3))} ms` : `${(ms / 1000).toFixed(2)} s`;
}
