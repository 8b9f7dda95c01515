import { cpus, totalmem } from "node:os";
import { join } from "node:path";
import { listDirectory } from "../src/base/storage/files.ts";
import type { Figure, Suite } from "./measure.ts";

const suites = listDirectory(join(import.meta.dirname!, "suites"))
  .map(({ name }) => name.replace(/\.ts$/, ""));
const named = Deno.args.filter((arg) => arg !== "--million");
if (named.some((name) => !suites.includes(name))) {
  console.error(`Usage: deno task bench [--million] [${suites.join(" | ")}]…`);
  Deno.exit(2);
}

console.log(
  `Deno ${Deno.version.deno}, ${Deno.build.target}, ${cpus().length} cores of ` +
    `${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GiB`,
);
for (const name of named.length > 0 ? named : suites) {
  const suite: Suite = (await import(`./suites/${name}.ts`)).default;
  const scratch = Deno.makeTempDirSync({ prefix: "bookmark-research-bench-" });
  console.log(`\n### ${name}\n\n| Work | Result | Target | Measured |\n| --- | --- | --- | --- |`);
  try {
    for await (const figure of suite({ scratch, million: Deno.args.includes("--million") })) {
      if (isMissed(figure)) Deno.exitCode = 1;
      console.log(row(figure));
    }
  } finally {
    Deno.removeSync(scratch, { recursive: true });
  }
}

function isMissed({ value, atMost = Infinity, atLeast = -Infinity }: Figure): boolean {
  return !(value <= atMost && value >= atLeast);
}

function row(figure: Figure): string {
  const { name, value, unit, atMost, atLeast, detail = "" } = figure;
  const show = (number: number): string =>
    (number >= 1000 ? Math.round(number) : Number(number.toPrecision(3))) + unit;
  const target = [
    atLeast !== undefined && `≥ ${show(atLeast)}`,
    atMost !== undefined && `≤ ${show(atMost)}`,
    isMissed(figure) && "**missed**",
  ].filter(Boolean).join(" ");
  return `| ${name} | ${show(value)} | ${target} | ${detail} |`;
}
