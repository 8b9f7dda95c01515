import assert from "node:assert/strict";
import { Database } from "../../src/base/storage/sqlite.ts";
import { confirmMissingHosts, recordChecks } from "../../src/pages/link_checks.ts";
import { historyOf, linksOf, linksPath } from "../../src/pages/store/links.ts";
import { Sandbox } from "../support/sandbox.ts";

const url = "https://bakery.example/starter";
const OK = { status: "ok", http_status: 200, read_failed: false };
const GONE = { status: "dead", problem: "not_found", http_status: 404 };
const NO_HOST = { status: "unknown", problem: "no_such_host" };

/** Records one check a day from the first of March, and gives the link as it then stands. */
function after(context, ...checks) {
  recordChecks(
    context,
    checks.map((check, at) => (
      { url, reader: "direct", read_failed: true, checked_at: `2026-03-0${at + 1}`, ...check }
    )),
  );
  return linksOf(context, [url])[0];
}

Deno.test("a link keeps its dates and each change, under any spelling of its URL", async () => {
  await using box = new Sandbox();
  const context = box.context();
  assert.deepEqual(linksOf(context, [url]), [undefined]);
  const moved = { ...OK, status: "moved", moved_to: `${url}-2` };
  const link = after(context, OK, OK, moved, GONE, GONE, { status: "unchecked" });
  assert.deepEqual(
    [link.status, link.since, link.checked_at, link.moved_to, link.read_failed],
    ["dead", "2026-03-04", "2026-03-05", undefined, true],
  );
  assert.deepEqual(linksOf(context, ["HTTPS://Bakery.example/starter#top", `${url}/`]), [
    link,
    undefined,
  ]);
  assert.deepEqual(
    historyOf(context, url).map((
      { status, checked_at, moved_to },
    ) => [status, checked_at, moved_to]),
    [["ok", "2026-03-01", undefined], ["moved", "2026-03-03", `${url}-2`], [
      "dead",
      "2026-03-04",
      undefined,
    ]],
  );
});

Deno.test("a weaker finding does not undo a stronger one", async () => {
  const fromProvider = { ...OK, reader: "exa" };
  const cases = [
    [[GONE, NO_HOST], "dead", true],
    [[OK, NO_HOST], "unknown", true],
    [[GONE, { status: "unknown", http_status: 503 }], "unknown", true],
    [[{ status: "blocked", http_status: 403 }, fromProvider], "blocked", false],
    [[fromProvider, GONE], "dead", true],
    [[OK, { status: "skipped" }], "ok", false],
    [[{ status: "skipped" }, fromProvider], "ok", false],
  ];
  for (const [checks, status, read_failed] of cases) {
    await using box = new Sandbox();
    const link = after(box.context(), ...checks);
    assert.deepEqual(
      [link.status, link.read_failed],
      [status, read_failed],
      JSON.stringify(checks),
    );
  }
});

Deno.test("a missing host is dead after two runs in a row in which others answered", async () => {
  await using box = new Sandbox();
  const context = box.context();
  const run = (check) => {
    after(context, check);
    confirmMissingHosts(context, [url]);
    return linksOf(context, [url])[0].status;
  };
  assert.equal(after(context, NO_HOST, NO_HOST, NO_HOST).status, "unknown");
  assert.equal(run(NO_HOST), "unknown");
  after(context, OK);
  assert.deepEqual([run(NO_HOST), run(NO_HOST)], ["unknown", "dead"]);

  after(context, { ...OK, private_host: true });
  assert.deepEqual([run(NO_HOST), run(NO_HOST)], ["unknown", "unknown"]);
});

Deno.test("a record of links in a later format is refused, and doctor names it", async () => {
  await using box = new Sandbox();
  const context = box.context();
  after(context, OK);
  {
    using store = new Database(linksPath(context));
    store.exec("PRAGMA user_version = 99");
  }
  assert.throws(() => after(context, GONE), { code: "newer_format" });
  const { stores } = JSON.parse((await box.run(["doctor"])).stdout);
  assert.equal(stores.find(({ store }) => store === "links").status, "problem");
});
