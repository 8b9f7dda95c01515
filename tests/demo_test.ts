import assert from "node:assert/strict";
import { filesUnder } from "./support/files.ts";
import { CHECKOUT } from "./support/program.ts";
import { Sandbox } from "./support/sandbox.ts";

Deno.test("the demo refuses a made-up quote, writes a report and leaves the user's data alone", async () => {
  await using box = new Sandbox();
  Deno.mkdirSync(box.path("scratch"));
  const env = { ...box.env, TMPDIR: box.path("scratch"), NO_COLOR: "1" };
  const { code, stdout } = await new Deno.Command(Deno.execPath(), {
    args: ["task", "demo"],
    cwd: CHECKOUT,
    env,
  }).output();
  const text = new TextDecoder().decode(stdout);
  assert.equal(code, 0);
  assert.match(text, /Found in [1-3] of 4 saved pages/);
  assert.match(text, /made-up quote\n.*\n +Refused, as it should be:\n.*not in the saved text/);
  assert.match(text, /Task +completed\n +Quotes +4 checked against the saved text: ok/);
  assert.match(
    Deno.readTextFileSync(/As Markdown +(.*)/.exec(text)[1]),
    /one feeding a week keeps a starter healthy/,
  );
  assert.deepEqual(filesUnder(box.root), filesUnder(box.path("scratch")));
});
