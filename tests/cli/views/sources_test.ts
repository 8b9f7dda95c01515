import assert from "node:assert/strict";
import { exists } from "../../../src/base/storage/files.ts";
import { createStyle } from "../../../src/cli/terminal/style.ts";
import { tableWithPaths } from "../../../src/cli/views/library/sources.ts";
import { writeChromeProfile } from "../../library/library.ts";
import { exampleCanvas } from "../../support/canvas.ts";
import { Sandbox } from "../../support/sandbox.ts";

Deno.test("with no sources, status names the profiles here and how to add one", async () => {
  await using box = new Sandbox();
  assert.match((await box.terminal(["status"])).text, /no browser profile was found[^]*sync PATH/);
  writeChromeProfile(box, "a");
  for (const command of ["status", "browsers"]) {
    assert.match(
      (await box.terminal([command])).text,
      /bookmark-research sync --browser chrome:Default$/m,
    );
  }
  const { sources, browser_profiles } = await box.json(["status"]);
  assert.deepEqual([sources, browser_profiles.length], [[], 1]);
  assert(!exists(box.data));
});

Deno.test("a path with no room beside its row goes under it, whole", () => {
  const rows = [["firefox:default-release", "/home/ada/.mozilla/firefox/a1.default"]];
  const shown = (columns) => tableWithPaths(createStyle(false, columns), ["ID", "Folder"], rows);
  assert.match(shown(45), /^firefox:default-release {2}…\/firefox\/a1\.default$/m);
  assert.equal(shown(44), `ID\n${rows[0][0]}\n  ${rows[0][1]}`);
});

Deno.test("a person sees what a sync did, and no control character of a title", async () => {
  await using box = new Sandbox();
  const canvas = exampleCanvas().card("A-9", [], { title: "Bell\x07\x1b[2J" });
  const { text } = await box.terminal([
    "sync",
    canvas.writeZip(box.path("c.zip")),
    "--source-id",
    "home",
  ]);
  assert.match(text, /Synced home: 8 bookmarks \(6 distinct\) in 4 folders on 6 cards[^]*12 added/);
  assert.match((await box.terminal(["status", "home"])).text, /A-9 +0 +Bell\ufffd\ufffd\[2J/);
  assert.match((await box.terminal(["history", "home"])).text, /v-[0-9a-f]{12} current/);
  assert.match(
    (await box.terminal(["remove", "home"])).text,
    /bring it back:\n +bookmark-research sync \//,
  );
});

Deno.test("every query of a vanished source offers --no-refresh, which says what it shows", async () => {
  await using box = new Sandbox();
  const directory = exampleCanvas().writeDirectory(box.path("long-name-".repeat(9), "canvas"));
  await box.json(["sync", directory, "--source-id", "home", "--mode", "live"]);
  Deno.removeSync(directory, { recursive: true });
  for (const command of ["search", "overview", "duplicates", "context"]) {
    assert.match(await box.error([command, "home"]), /does not exist.*--no-refresh/);
    const { code, text } = await box.terminal([command, "home", "--no-refresh"]);
    assert.equal(code, 0, text);
    assert.match(text, /\(unavailable\) is shown as last synced/);
  }
  const [, row] = (await box.terminal(["status"])).text.split("\n");
  assert.match(row, /^home +unavailable .* ….*long-name-\/canvas$/);
  assert.equal(row.length, 100);
});
