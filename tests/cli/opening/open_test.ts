import assert from "node:assert/strict";
import { exists } from "../../../src/base/storage/files.ts";
import { OPENER } from "../../../src/cli/command/permissions.ts";
import { until } from "../../support/until.ts";
import { Desktop, otters } from "../support.ts";

Deno.test("open takes the best match, or a number of the last list that a person saw", async () => {
  await using box = new Desktop();
  await box.add([...otters(5), { url: "https://h.test/2024", title: "The year 2024" }]);
  assert.match(await box.error(["open", "1"]), /No numbered list has been shown/);
  assert.equal((await box.json(["open", "otter", "4"])).opened.title, "Otter 4");

  assert.match((await box.terminal(["recent", "3"])).text, /^ 3 Otter 3$/m);
  await box.json(["search"]);
  assert.match((await box.terminal(["open", "2"])).text, /^Opened Otter 4\nhttps:/);
  assert.match(await box.error(["open", "2024"]), /has 3 pages.*open '"2024"'/);
  await box.json(["open", '"2024"']);
  assert.deepEqual(box.opened, ["https://h.test/4", "https://h.test/4", "https://h.test/2024"]);

  await box.json(["remove", "links", "--purge"]);
  assert.match(await box.error(["open", "1"]), /No numbered list/);
});

Deno.test("a page that lacks some of the words is listed, and not opened", async () => {
  await using box = new Desktop();
  await box.add(otters(2));
  const { code, text } = await box.terminal(["open", "otter", "zebra"]);
  assert.equal(code, 1);
  assert.match(text, / 1 Otter[^]*nothing was opened/);
  assert.match(await box.error(["open", "zebra"]), /No bookmark matches/);
  assert.deepEqual(box.opened, []);
});

Deno.test("only http and https are opened, as one argument that no shell reads", async () => {
  await using box = new Desktop();
  const refused = ["javascript:alert(1)", "file:///etc/hostname", "ftp://h.test/", "ssh://h.test"];
  await box.add([
    ...refused.map((url, at) => ({ url, title: `refused${"abcd"[at]}` })),
    { url: "HTTPS://h.test/a b?q=$(touch owned);`id`&x='--help'", title: "hostile" },
  ]);
  for (const letter of "abcd") {
    assert.match(await box.error(["open", `refused${letter}`]), /Only http and https/);
  }
  await box.json(["open", "hostile"]);
  assert.deepEqual(box.opened, ["https://h.test/a%20b?q=$(touch%20owned);`id`&x=%27--help%27"]);
  assert(!exists(box.path("owned")));
});

Deno.test("when no browser opens, the error gives the link to copy", async () => {
  await using box = new Desktop(3);
  await box.add(otters(1));
  assert.match(
    await box.error(["open", "otter"]),
    /exited with 3\. The link is https:\/\/h\.test\/1/,
  );
  const env = { PATH: box.path("nowhere") };
  assert.match(await box.error(["open", "otter"], { env }), /is not on PATH\. The link is/);
});

Deno.test("open does not wait for a browser that stays, and leaves it running", async () => {
  await using box = new Desktop();
  await box.add(otters(1));
  const waiting = "until [ -e go ] || [ ! -e bin ]; do sleep 0.1; done";
  box.write(`bin/${OPENER[0]}`, `#!/bin/sh\n${waiting}; echo alive > opened\n`);
  await box.json(["open", "otter"]);
  box.write("go", "");
  await until(() => box.opened[0] === "alive");
});
