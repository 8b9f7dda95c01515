import { join } from "node:path";

export const CHECKOUT = join(import.meta.dirname!, "../..");
const BUNDLE = join(CHECKOUT, "dist/bookmark-research.js");

/** Real exports with their right answers. They are not part of the project, and may be absent. */
export const SAMPLES = join(CHECKOUT, "../shared/samples");

const named = Deno.env.get("BOOKMARK_RESEARCH_BIN") || BUNDLE;
const isScript = /\.[jt]s$/.test(named);
const denoFlags = [
  "-q",
  "--no-prompt",
  "--no-remote",
  "--no-lock",
  "-P",
  "--config",
  join(CHECKOUT, "deno.json"),
];

function denoCache(): string {
  const { stdout } = new Deno.Command(Deno.execPath(), { args: ["info", "--json"] }).outputSync();
  return JSON.parse(new TextDecoder().decode(stdout)).denoDir;
}

/** The program under test: what `BOOKMARK_RESEARCH_BIN` names, by default the bundle. */
export const program = {
  command: isScript ? Deno.execPath() : named,
  args: isScript ? ["run", ...denoFlags, named] : [],
  // Deno's own cache stays where it is, so that it is warm and no sandbox fills with it.
  env: { DENO_DIR: denoCache(), DENO_NO_UPDATE_CHECK: "1" },
};

/** A test that reads the samples. Where they are absent it is skipped, and its name says why. */
export function sampleTest(name: string, fn: () => void | Promise<void>): void {
  try {
    Deno.statSync(SAMPLES);
    Deno.test(name, fn);
  } catch {
    Deno.test.ignore(`${name} (no samples beside the checkout)`, fn);
  }
}
