import assert from "node:assert/strict";
import { dirname, join, relative } from "node:path";
import { exists } from "../../src/base/storage/files.ts";
import { resolveLocations } from "../../src/settings/locations.ts";
import { assertChoosable } from "../../src/settings/storage_rule.ts";
import { thawInto } from "../compatibility/frozen/zip.ts";
import { recordsOf, RELEASES } from "../compatibility/releases.ts";
import { writeCanvas } from "../compatibility/tour/inputs.ts";
import { QUESTION } from "../support/agent.ts";
import { startEverythingRemote } from "../support/everything_remote.ts";
import { filesUnder, hashesUnder } from "../support/files.ts";
import { CHECKOUT } from "../support/program.ts";
import { Sandbox } from "../support/sandbox.ts";
import { article } from "../support/standins/mod.ts";
import { pageWrite, taskWith } from "../support/wiki.ts";

const LAMPS = "https://lamps.example/";
const TASK = { brief: "Lamps", questions: [QUESTION], urls: [LAMPS] };
const COLLISION = /(is in the way of|would take in|inside the snapshot) .*Choose a/;

async function snapshotOf(box, ...flags) {
  await box.json(["sync", box.write("lamps.txt", LAMPS), "--source-id", "lamps", ...flags]);
  return (await box.json(["history", "lamps", ...flags])).versions[0].snapshot_path;
}

function isRefused(box, path) {
  const locations = resolveLocations((name) => box.env[name]);
  try {
    assertChoosable(locations, { purpose: "export", path, subject: "--output" });
    return false;
  } catch {
    return true;
  }
}

Deno.test("no task goes into a snapshot, whether it is this index's or another's", async () => {
  await using box = new Sandbox();
  const own = await snapshotOf(box);
  const other = await snapshotOf(box, "--db", "other.db");
  Deno.symlinkSync(own, box.path("link"));
  const { call, error } = await box.mcp();
  for (
    const folder of [
      own,
      join(own, "tasks"),
      dirname(own),
      other,
      dirname(dirname(other)),
      box.path("link/tasks"),
    ]
  ) {
    assert.match(await error("research_start", { ...TASK, output_directory: folder }), COLLISION);
  }
  assert.deepEqual((await call("research_status")).tasks, []);
  await call("sync_package", { package_path: own, source_id: "lamps" });
});

Deno.test("a task goes to the central folder when the one beside its input leads into a store", async () => {
  await using box = new Sandbox();
  Deno.symlinkSync(await snapshotOf(box), box.path("lamps.bookmark-research"));
  await box.json(["config", "set", "output.mode=beside_input"]);
  const { call } = await box.mcp();
  const { research_id } = await call("research_start", {
    ...TASK,
    urls: undefined,
    source_ids: ["lamps"],
  });
  assert(exists(box.path("data/research", research_id)));
});

Deno.test("no folder in the settings takes a name of ours, even before it exists", async () => {
  await using box = new Sandbox();
  box.env.BOOKMARK_RESEARCH_CONFIG = box.path("config/settings.json");
  Deno.symlinkSync(box.data, box.path("link"));
  const { error } = await box.mcp();
  const ours = [
    "data/index.sqlite3-journal",
    "data/Index.SQLite3-WAL",
    "data/research-locations.json",
    "link/service-runs/mine",
    "data/stores",
    "config/credentials.json",
    "config/settings.json.lock/mine",
  ];
  for (const section of ["archive", "wiki", "output"]) {
    for (const name of ours) {
      const changes = { [section]: { directory: box.path(name) } };
      assert.match(await error("update_settings", { changes }), COLLISION, `${section}: ${name}`);
    }
  }
  assert.deepEqual([exists(box.data), exists(box.path("config/settings.json"))], [false, false]);
});

Deno.test("the archive and the Wiki do not take in another store, or share a new folder", async () => {
  await using box = new Sandbox();
  const { error } = await box.mcp();
  const at = (name) => ({ directory: box.path(name) });
  for (
    const changes of [
      { archive: at("data") },
      { wiki: at("data/knowledge") },
      { wiki: at("data/research") },
      { output: at("data/wiki/tasks") },
      { archive: at("both"), wiki: at("Both") },
      { archive: at("outer"), wiki: at("outer/inner") },
    ]
  ) {
    assert.match(await error("update_settings", { changes }), COLLISION, JSON.stringify(changes));
  }
});

Deno.test("no flag sends a write into another store", async () => {
  await using box = new Sandbox();
  const snapshot = await snapshotOf(box);
  await box.json(["sync", writeCanvas(box), "--source-id", "canvas", "--mode", "snapshot"]);
  const server = await box.mcp();
  const task = await taskWith(server.call);
  await server.client.close();
  const before = hashesUnder(box.root);
  for (
    const words of [
      ["sync", "lamps.txt", "--db", "data/raw-library.sqlite3"],
      ["sync", "lamps.txt", "--db", "data/knowledge"],
      ["sync", "lamps.txt", "--db", "home/.config/bookmark-research/credentials.json"],
      ["config", "set", "timeout_seconds=5", "--config", "data/index.sqlite3-journal"],
      ["config", "set", "timeout_seconds=5", "--config", `data/research/${task}/sources.json`],
      ["export", "--format", "claude", "--output", "data/wiki"],
      ["export", "--format", "claude", "--output", "data/installations/codex"],
      ["map", "canvas", "--output", join(snapshot, "map.svg")],
      [
        "research",
        "start",
        "--directory",
        "data/readiness",
        "--brief",
        "Lamps",
        "--question",
        "Why?",
        "--url",
        LAMPS,
      ],
    ]
  ) assert.match(await box.error(words), COLLISION, words.join(" "));
  const { page_id, ...input } = pageWrite("heron", task);
  const write = ["wiki", "write", page_id, "--directory", "data/cooldowns", "--input", "-"];
  assert.match(await box.error(write, { input }), COLLISION);
  const lasting = (hashes) => Object.entries(hashes).filter(([name]) => !/-(shm|wal)$/.test(name));
  assert.deepEqual(lasting(hashesUnder(box.root)), lasting(before));
});

Deno.test("stores can still be neighbours, and share a folder where no names collide", async () => {
  await using world = await startEverythingRemote();
  const { box, web } = world;
  web.setAnyPage((url) => ({ text: article(url) }));
  box.env.BOOKMARK_RESEARCH_CONFIG = box.path("data/settings.json");
  await box.json(["sync", writeCanvas(box), "--db", "data/index.sqlite3.old"]);
  const { call } = await box.mcp();
  const move = (section, name) =>
    call("update_settings", { changes: { [section]: { directory: box.path(name) } } });
  await move("output", "notes");
  await move("wiki", "notes/wiki");
  const task = await taskWith(call);
  await call("wiki_write", pageWrite("heron", task));
  await move("archive", "notes/wiki/saved");
  await call("fetch_web", { urls: [LAMPS] });
  assert.equal((await call("search_archive", { query: "history" })).total, 1);
  await call("research_start", { ...TASK, output_directory: box.path("notes", task, "more") });
  await box.json(["map", "--db", "data/index.sqlite3.old", "--output", "notes/wiki/map.svg"]);
  await box.json(["doctor"]);
});

Deno.test("a bad folder that was saved earlier is not used, stops nothing else, and can be changed", async () => {
  await using world = await startEverythingRemote();
  const { box, web } = world;
  web.setAnyPage((url) => ({ text: article(url) }));
  const [archive, wiki] = ["data/index.sqlite3-journal", "data/research-locations.json"].map((
    name,
  ) => ({ directory: box.path(name) }));
  box.write("home/.config/bookmark-research/settings.json", { archive, wiki });
  const fetched = await box.json(["fetch-web", LAMPS]);
  assert.match(fetched.pages[0].text, /^This page is about/);
  assert.match(
    JSON.stringify(fetched),
    /in the way of an index.*config set archive\.directory=DIR/,
  );
  await snapshotOf(box);

  const problems = async () =>
    JSON.parse((await box.run(["doctor"])).stdout).stores
      .filter(({ status }) => status === "problem").map(({ store }) => store);
  assert.deepEqual(await problems(), ["archive.directory", "wiki.directory"]);
  await box.json(["config", "set", `archive.directory=${box.path("pages")}`]);
  await box.json(["config", "unset", "wiki.directory"]);
  assert.deepEqual(await problems(), []);
});

Deno.test("every file that a release wrote is protected, and so is its name in a new home", async () => {
  await using used = new Sandbox();
  await using fresh = new Sandbox();
  thawInto(used, Deno.readFileSync(recordsOf(RELEASES.at(-1)).stores));
  const files = ["data", "elsewhere", "home/.config/bookmark-research"].flatMap((name) =>
    filesUnder(used.path(name))
  );
  assert(files.length > 100);
  assert.deepEqual(files.filter((path) => !isRefused(used, path)), []);
  assert.deepEqual(
    files.filter((path) => !isRefused(fresh, fresh.path(relative(used.root, path)))),
    [],
  );
  assert.equal(isRefused(used, used.path("data/mine")), false);
});

Deno.test("every name that the source takes in the data folder is protected; new ones go in stores/", async () => {
  await using box = new Sandbox();
  const names = filesUnder(join(CHECKOUT, "src")).flatMap((path) =>
    [...Deno.readTextFileSync(path).matchAll(/\bdata, "([^"]+)"/g)].map(([, name]) => name)
  );
  assert(names.includes("service-runs"));
  assert.deepEqual(names.filter((name) => !isRefused(box, box.path("data", name))), []);
});
