import assert from "node:assert/strict";
import { join } from "node:path";
import { unzipSync } from "fflate";
import { exists } from "../../src/base/storage/files.ts";
import { readBookmarkFile } from "../../src/formats/read.ts";
import { recordChecks } from "../../src/pages/link_checks.ts";
import { library } from "../finding/support.ts";
import { filesUnder, hashesUnder } from "../support/files.ts";
import { SAMPLES, sampleTest } from "../support/program.ts";
import { Sandbox } from "../support/sandbox.ts";
import { article, html, redirect } from "../support/sites.ts";
import { taskWith } from "../support/wiki.ts";

const LAMPS = `url,title,folder,tags,note,created
https://lamps.example/oil,Oil lamps,Home/Light,light,Smoky,2024-03-01
https://lamps.example/gone,Gas lamps,Home/Old,,,2019-01-01
https://old.example/wicks#trim,Wicks,Home/Light,light,,2022-01-01
http://www.lamps.example/oil/?utm_source=feed,Oil again,Inbox,oil,Cheap,2020-01-01
https://wicks.example/#trim,Trimming,Inbox,,,2023-01-01
https://tides.example/,Tide tables,,sea,,2021-01-01
`;

async function withLamps() {
  const box = new Sandbox();
  await box.json(["sync", box.write("lamps.csv", LAMPS), "--source-id", "lamps"]);
  return box;
}

const rowsIn = (path) => Deno.readTextFileSync(path).trim().split("\n").map((l) => JSON.parse(l));
const toLines = (box, ...flags) =>
  box.json(["export", "--format", "jsonl", "--output", "out.jsonl", "--force", ...flags]);

Deno.test("export takes the filters of search, and keeps the folders above", async () => {
  await using box = await withLamps();
  for (
    const [flags, expected] of [
      ["--folder Light", ["Home/Light/Oil lamps", "Home/Light/Wicks"]],
      ["--tag light --added-before 2023", ["Home/Light/Wicks"]],
      ["--untagged", ["Home/Old/Gas lamps", "Inbox/Trimming"]],
      ["--site tides.example --added-before 7d", ["Tide tables"]],
      ["--target tide --target gas", ["Home/Old/Gas lamps", "Tide tables"]],
      ["--query lamps --target cheap --site lamps.example", ["Inbox/Oil again"]],
    ]
  ) {
    const { path, bookmarks, warnings } = await toLines(box, ...flags.split(" "));
    const found = rowsIn(path).map(({ folder_path, title }) => [...folder_path, title].join("/"));
    assert.deepEqual([found, bookmarks, warnings], [expected, expected.length, []], flags);
  }
  const none = ["export", "--format", "html", "--output", "none.html", "--tag", "nothing"];
  assert.match(await box.error(none), /No bookmark is left to export/);
  assert(!exists(box.path("none.html")));
  await using empty = new Sandbox();
  assert.match(await empty.error(none.slice(0, 5)), /sync/);
});

Deno.test("several sources get a folder each, and a whole source keeps its empty folders", async () => {
  await using box = await withLamps();
  const sea = '<DL><DT><H3>Spare</H3><DL></DL><DT><A HREF="https://sea.example/">Sea</A></DL>';
  await box.json(["sync", box.write("sea.html", sea), "--source-id", "sea"]);
  const { path } = await box.json(["export", "--format", "html", "--output", "all.html"]);
  const { items } = await readBookmarkFile(path);
  assert.deepEqual(items.map(({ title, children }) => [title, children.map((c) => c.title)]), [
    ["lamps", ["Home", "Inbox", "Tide tables"]],
    ["sea", ["Spare", "Sea"]],
  ]);
});

Deno.test("cleaning drops the dead, follows the moved, merges duplicates and says so", async () => {
  await using box = await withLamps();
  const checked_at = "2025-01-01T00:00:00.000Z";
  recordChecks(
    box.context(),
    [
      { url: "https://lamps.example/gone", status: "dead" },
      { url: "https://old.example/wicks", status: "moved", moved_to: "https://wicks.example/" },
      { url: "https://tides.example/", status: "blocked" },
    ].map((check) => ({ ...check, checked_at, reader: "direct", read_failed: true })),
  );
  const flags = ["--dedupe", "--drop-dead", "--fix-moved"];
  const { path, cleaned, warnings } = await toLines(box, ...flags);
  assert.deepEqual(rowsIn(path).map(Object.values), [
    [
      ...["https://lamps.example/oil", "Oil lamps", ["Home", "Light"], ["light", "oil"]],
      ...["Smoky\n\nCheap", "2020-01-01T00:00:00Z"],
    ],
    [
      ...["https://wicks.example/#trim", "Wicks", ["Home", "Light"], ["light"]],
      ...["", "2022-01-01T00:00:00Z"],
    ],
    ["https://tides.example/", "Tide tables", [], ["sea"], "", "2021-01-01T00:00:00Z"],
  ]);
  assert.deepEqual(cleaned.drop_dead.changes, [{ url: "https://lamps.example/gone", checked_at }]);
  assert.deepEqual([cleaned.fix_moved.count, cleaned.dedupe.count], [1, 2]);
  assert.match(warnings.join("\n"), /^3 links went out unchecked\. `bookmark-research save`.*$/);

  const { text } = await box.terminal(["export", "--format", "md", "--output", "a.md", ...flags]);
  assert.match(text, /Wrote 3 bookmarks.*left out 1 dead link.*1 address.*2 duplicates/s);
  assert.equal(Deno.readTextFileSync(box.path("lamps.csv")), LAMPS);
});

Deno.test("cleaning and --link go by what `save` found at the sites", async () => {
  await using it = library();
  const at = (name, route) => `${it.sites.add(route ? { [`/${name}`]: route } : {})}/${name}`;
  const spelt = at("spelt", article("Spelt"));
  const [gone, moved, lent, doubtful, barred, broken] = [
    at("gone"),
    at("moved", redirect(301, spelt)),
    at("lent", redirect(302, spelt)),
    at("doubtful", redirect(301, at("", article("Front page")))),
    at("barred", () => html("Forbidden", 403)),
    at("broken", () => html("Fault", 500)),
  ];
  await it.bookmark([gone, moved, spelt, `${moved}#flour`, lent, doubtful, barred, broken]);
  await it.box.json(["save"]);
  const visits = it.sites.visits.length;
  const urlsAfter = async (...flags) =>
    rowsIn((await toLines(it.box, ...flags)).path).map(({ url }) => url);

  assert.deepEqual(
    await urlsAfter("--drop-dead", "--fix-moved", "--dedupe"),
    [spelt, `${spelt}#flour`, lent, doubtful, barred, broken],
  );
  assert.deepEqual(await urlsAfter("--link", "dead"), [gone]);
  assert.equal(it.sites.visits.length, visits);
});

Deno.test("export replaces a file only with --force, and a source or a store never", async () => {
  await using box = await withLamps();
  const to = (output, ...flags) => ["export", "--format", "csv", "--output", output, ...flags];
  box.write("mine.csv", "mine");
  Deno.symlinkSync(box.path("lamps.csv"), box.path("link.csv"));
  assert.match(await box.error(to("mine.csv")), /exists already.*--force/);
  assert.match(await box.error(to("link.csv", "--force")), /file of the source "lamps"/);
  assert.match(await box.error(to("data/index.sqlite3", "--force")), /in the way of an index/);
  Deno.mkdirSync(box.path("folder"));
  assert.match(await box.error(to("folder", "--force")), /is not a file/);
  for (const pipe of ["-", "/dev/stdout"]) assert.match(await box.error(to(pipe)), /search --all/);
  const read = (name) => Deno.readTextFileSync(box.path(name));
  assert.deepEqual([read("mine.csv"), read("lamps.csv")], ["mine", LAMPS]);
  await box.json(to("mine.csv", "--force"));
  assert.match(read("mine.csv"), /Oil lamps/);
  assert.match(
    await box.error(["export", "--format", "pi", "--output", "package", "--dedupe"]),
    /--dedupe is for bookmarks/,
  );
});

Deno.test("an agent can refile bookmarks and pages of a task, with notes of its own", async () => {
  await using box = await withLamps();
  const { call, client } = await box.mcp();
  await taskWith(call);
  const { path } = await call("export_bookmarks", {
    format: "jsonl",
    file_name: "最好的 two",
    items: [
      { url: "https://heron.example/docs", folder_path: ["Best"], note: "Journals jobs." },
      { url: "https://lamps.example/oil#planted", folder_path: ["Best"], tags: [] },
      { url: "https://tides.example/", title: "Tides" },
    ],
  });
  assert.equal(path, box.path("data/stores/exports/最好的 two.jsonl"));
  assert.deepEqual(rowsIn(path).map(Object.values), [
    ["https://heron.example/docs", "Heron docs", ["Best"], [], "Journals jobs.", null],
    ["https://lamps.example/oil", "Oil lamps", ["Best"], [], "Smoky", "2024-03-01T00:00:00Z"],
    ["https://tides.example/", "Tides", [], ["sea"], "", "2021-01-01T00:00:00Z"],
  ]);
  const filters = { site: "lamps.example" };
  const args = { format: "html", file_name: "lamps.html", filters, dedupe: true };
  assert.equal((await call("export_bookmarks", args)).bookmarks, 2);

  const listed = (await client.listTools()).tools.find(({ name }) => name === "export_bookmarks");
  assert(JSON.stringify(listed).length < 1000, JSON.stringify(listed));
});

Deno.test("the tool writes only a new file, in its own folder, of URLs that we know", async () => {
  await using box = await withLamps();
  const { call, error } = await box.mcp();
  const args = { format: "html", file_name: "best" };
  await call("export_bookmarks", args);
  const before = hashesUnder(box.path("data/stores"));
  const refusal = (more) => error("export_bookmarks", { ...args, file_name: "new", ...more });

  assert.match(await refusal({ file_name: "best.html" }), /exists already/);
  for (const file_name of ["../up", box.path("abs"), "a/b", "a\\b", ".hidden", "~", "nul", "a:b"]) {
    assert.match(await refusal({ file_name }), /file_name must/, file_name);
  }
  for (const url of ["https://planted.example/", "https://tides.example/?a=1", "javascript:x"]) {
    const items = [{ url: "https://tides.example/" }, { url }];
    assert.match(await refusal({ items }), /knows 1 URL, so nothing was written: items\[1\]/);
  }
  assert.match(await refusal({ filters: { sight: "a" } }), /filters has no field "sight"/);
  assert.match(await refusal({ filters: { sort: "newest" } }), /filters has no field "sort"/);
  const both = { filters: {}, items: [{ url: "https://tides.example/" }] };
  assert.match(await refusal(both), /cannot be combined/);
  assert.deepEqual(hashesUnder(box.path("data/stores")), before);
  assert.deepEqual(filesUnder(box.root).filter((path) => path.endsWith(".html")).length, 1);
});

sampleTest("a canvas ZIP is laid out as the extension's own, and keeps a real canvas", async () => {
  await using box = new Sandbox();
  const real = join(SAMPLES, "canvas/full-en.zip");
  await box.json(["sync", real, "--source-id", "real"]);
  const { path, warnings } = await box.json(["export", "--format", "canvas", "--output", "a.zip"]);
  assert.deepEqual([warnings, (await box.json(["sync", path, "--source-id", "ours"])).warnings], [
    [],
    [],
  ]);
  const contents = async (source) =>
    (await box.json(["search", source, "--limit", "100"])).results
      .map(({ title, url, folder_path, tags, note }) => ({ title, url, folder_path, tags, note }));
  assert.deepEqual(await contents("ours"), await contents("real"));

  /** Every key of every kind of record in a package's layout and temporary cards. */
  function shapes(zip) {
    const found = new Set();
    const files = unzipSync(Deno.readFileSync(zip));
    for (const [name, bytes] of Object.entries(files)) {
      if (!/^[^/]+\/(Temporary\/[^/]+\/[^/]+\.json|[^/]+\.canvas)$/.test(name)) continue;
      JSON.parse(new TextDecoder().decode(bytes), (_key, value) => {
        if (value?.constructor !== Object) return value;
        if (value.file) assert(value.file in files, value.file);
        if (value.sectionId) assert.match(value.id, /^tempId_\d{8}_hash_[a-z0-9]{7}$/);
        const kind = value.type ?? value.sectionType ?? (value.nodes ? "layout" : "other");
        for (const key of Object.keys(value)) found.add(`${kind}.${key}: ${typeof value[key]}`);
        return value;
      });
    }
    return found;
  }
  const [ours, theirs] = [shapes(path), shapes(real)];
  assert.deepEqual([...ours.difference(theirs)], []);
  const missing = [...theirs.difference(ours)].filter((key) => !/^(group|text|other)\./.test(key));
  assert.deepEqual(missing, ["file.color: string"]);
});
