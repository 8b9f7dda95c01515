import assert from "node:assert/strict";
import { join } from "node:path";
import { succeed } from "./support/commands.ts";
import { filesUnder } from "./support/files.ts";
import { CHECKOUT } from "./support/program.ts";

const examples = filesUnder(join(CHECKOUT, "src")).flatMap((path) =>
  [...Deno.readTextFileSync(path).matchAll(/@example[^]*?\*\//g)].map(([text]) => ({ path, text }))
);

/** Deno runs a fenced block with the file's exports in scope, and passes over any other text. */
const isRunnable = ({ text }) => /```ts\n[^]*\bassert[.(][^]*```/.test(text);

Deno.test("every example in a doc comment is a fenced block that asserts something", () => {
  assert.deepEqual(examples.filter((example) => !isRunnable(example)), []);
});

Deno.test("the examples in doc comments give the results that they show", async () => {
  const files = new Set(examples.map(({ path }) => path));
  const report = await succeed([Deno.execPath(), "test", "--doc", "--no-check", ...files], {
    cwd: CHECKOUT,
    env: { NO_COLOR: "1" },
  });
  assert.match(report, new RegExp(`^ok \\| ${examples.length} passed`, "m"));
});
