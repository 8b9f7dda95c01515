// Run by disk_test.ts, in a mount namespace of its own.
import assert from "node:assert/strict";
import { unzipSync } from "fflate";
import { readPageLog } from "../../src/pages/store/page_log.ts";
import { library } from "../finding/support.ts";
import { Sandbox } from "../support/sandbox.ts";
import { article as page, html } from "../support/sites.ts";
import { article, startStandIns } from "../support/standins/mod.ts";
import { until } from "../support/until.ts";
import { pageWrite, taskWith } from "../support/wiki.ts";
import { edition } from "./editions.ts";
import { FULL } from "./effort.ts";

const KIB = 1024;
const BOOKMARKS = 300;

function system(command, ...args) {
  const { success, stderr } = new Deno.Command(command, { args }).outputSync();
  assert(success, new TextDecoder().decode(stderr));
}

/** A sandbox whose data and settings are on a small disk, with something in every store. */
async function onSmallDisk() {
  const stack = new AsyncDisposableStack();
  const web = stack.use(await startStandIns());
  const box = stack.use(new Sandbox(web.env));
  box.env.BOOKMARK_RESEARCH_CONFIG = box.path("data/settings.json");
  Deno.mkdirSync(box.data);
  system("mount", "-t", "tmpfs", "-o", "size=12m", "disk", box.data);
  stack.defer(() => system("umount", "--lazy", box.data));
  web.setAnyPage((url) => ({ text: article(url) }));

  const call = (tool, input = {}) => box.json(["call", tool, "--input", "-"], { input });
  const package_path = box.write("lamps.html", edition(0, BOOKMARKS));
  await call("sync_package", { package_path, source_id: "lamps" });
  await call("fetch_web", { urls: ["https://lamps.example/first"] });
  const research_id = await taskWith(call);
  await call("wiki_write", pageWrite("heron", research_id));
  return { box, call, research_id, [Symbol.asyncDispose]: () => stack.disposeAsync() };
}

/** One change to each store, as `[tool, arguments, whether the store shows it]`. */
function changes({ box, call, research_id }, round) {
  const name = `round-${round}`;
  const package_path = box.write("lamps.html", edition(round, BOOKMARKS));
  const task = async (section) =>
    JSON.stringify(await call("research_status", { research_id, section, limit: 100 }));
  const claim = {
    kind: "claim",
    question_id: "q1",
    statement: `Claim of ${name}.`,
    citations: [{ source_id: "s1", quote: "Heron" }],
  };
  const evidence = {
    question_id: "q1",
    url: `https://${name}.example/`,
    text: name.repeat(2000),
    provenance: { kind: "page" },
  };
  return [
    ["sync_package", { package_path, source_id: "lamps" }, async () => {
      const { total } = await call("search_bookmarks", { targets: [`edition${round}x`], limit: 1 });
      assert([0, BOOKMARKS].includes(total), `${total} bookmarks of a sync are visible`);
      return total > 0;
    }],
    [
      "update_settings",
      { changes: { timeout_seconds: 30 + round } },
      async () => (await call("get_settings")).settings.timeout_seconds === 30 + round,
    ],
    [
      "research_record",
      { research_id, entry: claim },
      async () => (await task("claims")).includes(claim.statement),
    ],
    [
      "research_import_evidence",
      { research_id, operation_id: name, ...evidence },
      async () => (await task("sources")).includes(evidence.url),
    ],
    [
      "research_start",
      { brief: `Brief of ${name}.`, questions: [{ id: "q", question: "Why?" }] },
      async () =>
        JSON.stringify(await call("research_status", { limit: 100 })).includes(`Brief of ${name}.`),
    ],
    [
      "wiki_write",
      pageWrite(name, research_id),
      async () =>
        (await call("wiki_list", { limit: 100 })).pages.some(({ page_id }) => page_id === name),
    ],
    ["research_finish", { research_id, status: "incomplete", summary: name }, async () => {
      const { status } = await call("research_status", { research_id });
      if (status !== "active") {
        await call("research_record", { research_id, entry: { kind: "resume", text: "Again." } });
      }
      return status !== "active";
    }],
  ];
}

/** Makes each change while `trouble` holds. Each is whole if it was acknowledged, and else absent. */
async function changeEverything(world, round, trouble, cause) {
  let refusals = 0;
  for (const [tool, input, shows] of changes(world, round)) {
    const mend = trouble();
    const { code, stdout, stderr } = await world.box.run(["call", tool, "--input", "-"], { input });
    mend();
    assert.equal(stderr, "");
    if (code !== 0) assert.match(JSON.parse(stdout).error, cause, `${tool}: ${stdout}`);
    assert.equal(await shows(), code === 0, `${tool} in round ${round}: ${stdout}`);
    refusals += code;
  }
  const { stores } = JSON.parse((await world.box.run(["doctor"])).stdout);
  assert.deepEqual(stores.filter(({ status }) => status === "problem"), []);
  assert.equal(
    (await world.call("research_verify", { research_id: world.research_id })).status,
    "ok",
  );
  return refusals;
}

async function readEverything({ call, research_id }) {
  assert.equal((await call("search_bookmarks", { query: "lamp" })).total, BOOKMARKS);
  assert.equal((await call("research_verify", { research_id })).status, "ok");
  assert.equal((await call("wiki_get", { page_id: "heron" })).validation.status, "current");
  assert.equal((await call("search_archive", { query: "lamps.example/first" })).total, 1);
  const { pages: [page], attempts: [attempt] } = await call("fetch_web", {
    urls: ["https://lamps.example/unsaved"],
  });
  assert.deepEqual([page.text, attempt.archive.status], [article(page.url), "error"]);
}

Deno.test("a full disk", async () => {
  await using world = await onSmallDisk();
  const ballast = world.box.path("data/ballast");
  const leaving = (free) => () => {
    assert.throws(() => Deno.writeFileSync(ballast, new Uint8Array(16 * KIB * KIB)), /No space/);
    Deno.truncateSync(ballast, Deno.statSync(ballast).size - free * KIB);
    return () => Deno.removeSync(ballast);
  };
  const mend = leaving(0)();
  await readEverything(world);
  mend();

  const refusals = [];
  for (
    const [at, free]
      of (FULL ? [0, 4, 8, 16, 24, 36, 48, 64, 96, 128, 192, 256, 384, 512, 2048] : [0, 64])
        .entries()
  ) {
    refusals.push(await changeEverything(world, at + 1, leaving(free), /Free some disk space/));
  }
  assert.equal(refusals[0], 7);
  assert(refusals.at(-1) < 7);
});

Deno.test("a disk that fills during save", async () => {
  await using it = library();
  const { box } = it;
  Deno.mkdirSync(box.data, { recursive: true });
  system("mount", "-t", "tmpfs", "-o", "size=12m", "disk", box.data);
  using mounted = new DisposableStack();
  mounted.defer(() => system("umount", "--lazy", box.data));
  const ballast = box.path("data/ballast");
  const long = (at) => page(`Loaf ${at}`, `<p>${`Loaf ${at} rises slowly. `.repeat(2000)}</p>`);
  let fills = true;
  const site = it.sites.add({
    "/0": long(0),
    "/1": long(1),
    "/2": async () => {
      if (fills) {
        await until(() => readPageLog(box.path("data/knowledge")).length === 2);
        assert.throws(() => Deno.writeFileSync(ballast, new Uint8Array(16 * KIB * KIB)));
      }
      return html(long(2));
    },
  });
  await it.bookmark([0, 1, 2].map((at) => `${site}/${at}`));
  assert.match(await box.error(["save"]), /Free some disk space/);
  assert.equal((await box.json(["passages", "loaf"])).total, 2);

  fills = false;
  Deno.removeSync(ballast);
  const { already_saved, saved } = await box.json(["save"]);
  assert.deepEqual([already_saved, saved], [2, 1]);
  const { stores } = await box.json(["doctor"]);
  assert.deepEqual(stores.filter(({ status }) => status === "problem"), []);
});

Deno.test("a read-only data folder", async () => {
  await using world = await onSmallDisk();
  const readOnly = () => {
    system("mount", "-o", "remount,ro", world.box.data);
    return () => system("mount", "-o", "remount,rw", world.box.data);
  };
  const mend = readOnly();
  await readEverything(world);
  mend();
  assert.equal(await changeEverything(world, 1, readOnly, /writable/), 7);
});

Deno.test("an older index on a read-only disk", async () => {
  await using box = new Sandbox();
  const frozen = new URL("../compatibility/data-2.zip", import.meta.url);
  for (const [path, bytes] of Object.entries(unzipSync(Deno.readFileSync(frozen)))) {
    box.write(path, bytes);
  }
  system("mount", "--bind", "-o", "ro", box.data, box.data);
  using mounted = new DisposableStack();
  mounted.defer(() => system("umount", "--lazy", box.data));
  assert.deepEqual((await box.json(["find", "油灯"])).results[0].tags, ["light"]);
});
