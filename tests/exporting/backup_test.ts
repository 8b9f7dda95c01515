import assert from "node:assert/strict";
import { gunzipSync, gzipSync } from "fflate";
import { packTar, unpackTar } from "modern-tar";
import { exists, listDirectory } from "../../src/base/storage/files.ts";
import { isLocked } from "../../src/base/storage/lock.ts";
import { Database } from "../../src/base/storage/sqlite.ts";
import { hashesUnder } from "../support/files.ts";
import { Sandbox } from "../support/sandbox.ts";
import { until } from "../support/until.ts";
import { pageWrite, taskWith } from "../support/wiki.ts";

const sync = (box, name, count = 1) => {
  const rows = Array.from({ length: count }, (_, at) => `https://${name}.example/${at},Page ${at}`);
  const file = box.write(`${name}.csv`, `url,title\n${rows.join("\n")}`);
  return box.json(["sync", file, "--source-id", name, "--mode", "snapshot"]);
};
const counts = async (box) =>
  (await box.json(["status"])).sources.map((
    { source_id, counts },
  ) => [source_id, counts.bookmarks]);
const backUp = (box, ...flags) => box.json(["backup", "--output", "saved.tar.gz", ...flags]);

Deno.test("a backup taken during a sync restores whole in another home", async () => {
  await using other = new Sandbox();
  let research_id;
  {
    await using box = new Sandbox();
    await sync(box, "lamps");
    const { call } = await box.mcp();
    research_id = await taskWith(call);
    await call("wiki_write", pageWrite("queues", research_id));

    const syncing = sync(box, "tides", 30_000);
    await until(() => isLocked(box.path("data/index.sqlite3.writer/lock")));
    const { warnings } = await box.json(["backup", "--output", other.path("saved.tar.gz")]);
    await syncing;
    assert.deepEqual(warnings, []);
  }
  await other.json(["restore", "saved.tar.gz"]);

  const whole = [["lamps", 1], ["tides", 30_000]];
  assert.deepEqual(await counts(other), whole);
  const { stores } = await other.json(["doctor"]);
  assert.deepEqual(stores.filter(({ status }) => !["ok", "absent"].includes(status)), []);
  const { call } = await other.mcp();
  assert.equal((await call("research_verify", { research_id })).checked.quotes, 2);
  assert.equal((await call("wiki_get", { page_id: "queues" })).validation.status, "current");
  Deno.removeSync(other.path("data/index.sqlite3"));
  assert.deepEqual((await other.json(["doctor", "--repair"])).repair.restored, ["lamps", "tides"]);
});

Deno.test("a database is backed up as last committed, journal included", async () => {
  await using box = new Sandbox(), other = new Sandbox();
  const options = { migrations: ["CREATE TABLE notes (text)"] };
  using store = new Database(box.path("data/stores/notes.sqlite3"), options);
  store.exec("INSERT INTO notes VALUES ('committed'); BEGIN; INSERT INTO notes VALUES ('open')");
  box.write("data/stores/broken.sqlite3", "not a database ".repeat(100));
  const { path, warnings } = await backUp(box);
  assert.match(warnings.join(), /broken.sqlite3 is damaged, and was copied as it is/);

  await other.json(["restore", path]);
  const names = listDirectory(other.path("data/stores")).map(({ name }) => name);
  assert.deepEqual(names, ["broken.sqlite3", "notes.sqlite3"]);
  using restored = new Database(other.path("data/stores/notes.sqlite3"));
  assert.deepEqual(restored.column("SELECT text FROM notes"), ["committed"]);
});

Deno.test("a backup holds no keys, says what it leaves out, and keeps all other files", async () => {
  await using box = new Sandbox(), other = new Sandbox();
  box.env.BOOKMARK_RESEARCH_CREDENTIALS = box.write("data/mine/keys.json", "a-secret-key");
  await box.json(["config", "set", `wiki.directory=${box.path("wiki")}`]);
  Deno.mkdirSync(box.path("wiki"));
  box.write("data/installations/pi/record.json", {});
  const long = `mine/${"灯".repeat(60)}/${"long name ".repeat(15)}.txt`;
  Deno.linkSync(box.write(`data/${long}`, "shared"), box.path("data/mine/z-twin"));
  box.write("data/mine/empty", "");
  Deno.symlinkSync(box.write("outside.txt", "a-secret-key"), box.path("data/link"));

  const { path, left_out } = await backUp(box);
  assert.deepEqual(left_out.map(({ path }) => path.slice(box.root.length + 1)), [
    "data/mine/keys.json",
    "home/.config/bookmark-research/settings.json",
    "data/installations",
    "wiki",
    "data/link",
  ]);
  assert(!new TextDecoder().decode(gunzipSync(Deno.readFileSync(path))).includes("a-secret-key"));
  assert.equal(Deno.statSync(path).mode & 0o077, 0);
  assert.deepEqual((await other.json(["restore", path])).left_out, left_out);
  const { "keys.json": _keys, ...kept } = hashesUnder(box.path("data/mine"));
  assert.deepEqual(hashesUnder(other.path("data/mine")), kept);
  assert.equal(Deno.statSync(other.path("data/mine/z-twin")).nlink, 2);

  assert.match(await box.error(["backup", "--output", path]), /exists already/);
  assert.match(await box.error(["backup", "--output", "data/b.tar.gz"]), /in the data folder/);
  await backUp(box, "--force");
  assert.deepEqual(listDirectory(box.root).filter(({ name }) => name.includes("partial")), []);
});

Deno.test("restore replaces data only with --force, and then sets it aside", async () => {
  await using box = new Sandbox();
  assert.match(await box.error(["backup"]), /nothing to back up/);
  await sync(box, "lamps");
  const { path } = await box.json(["backup"]);
  await sync(box, "tides");
  const installed = box.write("data/installations/pi/record.json", {});
  assert.match(await box.error(["restore", path]), /holds data already.*--force/);
  assert.equal((await counts(box)).length, 2);

  const { set_aside } = await box.json(["restore", path, "--force"]);
  assert.deepEqual([await counts(box), exists(installed)], [[["lamps", 1]], true]);
  assert.deepEqual((await backUp(box)).left_out.at(-1).path, set_aside);
  box.env.BOOKMARK_RESEARCH_DATA_DIR = set_aside;
  assert.equal((await counts(box)).length, 2);
});

Deno.test("a damaged, foreign, newer or escaping archive changes nothing", async () => {
  await using box = new Sandbox();
  await sync(box, "lamps");
  const sound = Deno.readFileSync((await backUp(box)).path);
  const [heading, ...rest] = await unpackTar(gunzipSync(sound));
  const repack = async (...entries) => gzipSync(await packTar(entries));
  const file = (name, text = "x") => ({ header: { name, size: text.length }, body: text });
  const link = (type, linkname) => ({ header: { name: "data/l", type, linkname, size: 0 } });
  const newer = JSON.stringify({ format: "bookmark-research-backup", format_version: 2 });
  const flipped = (at) => sound.with(at, sound.at(at) ^ 1);
  const cases = [
    [/is no backup/, new TextEncoder().encode("url,title")],
    [/is no backup/, await repack(file("notes.txt"))],
    [/format version 2/, await repack(file("backup.json", newer), ...rest)],
    [/is damaged|is no backup/, sound.subarray(0, sound.length >> 1)],
    [/is damaged|is no backup/, sound.subarray(0, -4)],
    [/is damaged|is no backup/, flipped(-6)],
    [/is damaged|is no backup/, flipped(sound.length >> 1)],
    [/files are missing/, await repack(heading, ...rest.slice(1))],
    [/outside the data folder/, await repack(heading, file("data/../../escaped"), ...rest)],
    [/outside the data folder/, await repack(heading, file(box.path("escaped")), ...rest)],
    [/outside the data folder/, await repack(heading, link("link", "data/../../lamps.csv"))],
    [/neither a file nor a folder/, await repack(heading, link("symlink", box.root), ...rest)],
  ];
  const before = hashesUnder(box.data);
  for (const [message, bytes] of cases) {
    assert.match(await box.error(["restore", box.write("bad.tar.gz", bytes), "--force"]), message);
  }
  assert.deepEqual([hashesUnder(box.data), exists(box.path("escaped"))], [before, false]);
  assert(!exists(box.path("data/.restoring")));
});
