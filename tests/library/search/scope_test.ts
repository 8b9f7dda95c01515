import assert from "node:assert/strict";
import { bookmark, CanvasBuilder, folder } from "../../support/canvas.ts";
import { Sandbox } from "../../support/sandbox.ts";
import { libraryOf, titled } from "./support.ts";

async function withCanvas(box) {
  const page = (title, extra) => bookmark(title, `https://h.test/${title.length}`, extra);
  const canvas = new CanvasBuilder()
    .main([
      folder("Outer", [
        page("page one", { tags: ["web", "read"] }),
        folder("Inner", [page("page two", { tags: ["web"] })], { id: "inner" }),
      ], { id: "outer" }),
      folder("Beside", [page("page three", { tags: ["website"] })]),
    ], { at: [0, 0, 10, 10] })
    .copy("B", { at: [110, 10, 10, 10] })
    .card("A-1", [page("page four")], { at: [130, 10, 10, 10] })
    .card("A-2", [page("page five")], { at: [300, 0, 10, 10] })
    .group("g", "Kitchen", [100, 0, 100, 100]);
  await box.json(["sync", canvas.writeZip(box.path("canvas.zip")), "--source-id", "canvas"]);
  return await libraryOf(box, titled("page six"), "a-file");
}

Deno.test("filters select the same bookmarks for a listing, targets and a query", async () => {
  await using box = new Sandbox();
  const { search, titles } = await withCanvas(box);
  const cases = [
    [{}, "six one two three four five"],
    [{ source_id: "a-file" }, "six"],
    [{ section: "A-1" }, "four"],
    [{ section: "B" }, "one two three"],
    [{ group_id: "Kitchen" }, "one two three four"],
    [{ group_id: "g", section: "B" }, "one two three"],
    [{ group_id: "g", section: "A" }, ""],
    [{ folder_id: "outer" }, "one two"],
    [{ folder_id: "inner" }, "two"],
    [{ folder_id: "BESIDE" }, "three"],
    [{ folder_id: "Outer / Inner" }, "two"],
    [{ tags: ["web"] }, "one two"],
    [{ tags: ["web", "read"], folder_id: "outer" }, "one"],
  ];
  for (const [filters, names] of cases) {
    const expected = names ? names.split(" ").map((name) => `page ${name}`) : [];
    const { targets: [{ results }] } = await search({ ...filters, targets: ["page"] });
    assert.deepEqual(await titles(filters), expected, JSON.stringify(filters));
    assert.deepEqual(results.map(({ title }) => title), expected);
    assert.deepEqual((await titles({ ...filters, query: "page" })).sort(), expected.sort());
  }
  const { results } = await search({ section: "A-1", query: "page five" });
  assert.deepEqual(results.map((row) => row.missing_terms), [["five"]], "partial within the scope");
});

Deno.test("a row has its place and no empty field, and its source only among several", async () => {
  await using box = new Sandbox();
  const { search } = await withCanvas(box);
  const { results: [{ item_id, ...row }], source } = await search({
    source_id: "canvas",
    query: "two",
  });
  assert(item_id);
  assert.deepEqual(row, {
    section_id: "permanent-section",
    section_label: "A",
    parent_id: "inner",
    title: "page two",
    url: "https://h.test/8",
    folder_path: ["Outer", "Inner"],
    tags: ["web"],
  });
  assert.equal(source.state, "snapshot");
  assert.equal((await search({ query: "two" })).results[0].source_id, "canvas");
});

Deno.test("site covers a host and its subdomains, and nothing that only looks like them", async () => {
  await using box = new Sandbox();
  const urls = {
    bare: "https://example.com",
    sub: "http://me@Docs.EXAMPLE.com.:8080/x",
    longer: "https://notexample.com/",
    prefix: "https://example.com.evil.test/",
    path: "https://h.test/example.com",
    user: "https://example.com@h.test/",
    unicode: "https://www.bücher.example/",
  };
  const { titles } = await libraryOf(
    box,
    Object.entries(urls).map(([title, url]) => ({ title, url })),
  );
  assert.deepEqual(await titles({ site: "Example.com" }), ["bare", "sub"]);
  assert.deepEqual(await titles({ site: "bücher.example" }), ["unicode"]);
});

Deno.test("dates include added_after, exclude added_before, and leave out the undated", async () => {
  await using box = new Sandbox();
  const times = ["2023-12-31T23:59:59Z", "2024-01-01T00:00:00Z", "2024-02-01T00:00:00Z"];
  const dated = titled(...times).map((item) => ({ ...item, addedAt: Date.parse(item.title) }));
  const { titles, search } = await libraryOf(box, [...dated, ...titled("undated")]);
  assert.deepEqual(await titles({ added_after: "2024-01-01" }), times.slice(1));
  assert.deepEqual(await titles({ added_before: "2024" }), [times[0]]);
  assert.deepEqual(await titles({ added_after: "2024", added_before: "2024-02" }), [times[1]]);
  assert.deepEqual(await titles({ added_before: "2024-01-01T08:00+08:00" }), [times[0]]);
  assert.equal((await search({})).results[0].added_at, times[0]);
});

Deno.test("a bad argument is refused by name", async () => {
  await using box = new Sandbox();
  const { search } = await withCanvas(box);
  const refusals = [
    [{ source_id: "nope" }, /no source "nope".*a-file, canvas/],
    [{ section: "Z" }, /no section "Z"/],
    [{ group_id: "Attic" }, /no group "Attic"/],
    [
      { folder_id: "outer", section: "A-1" },
      /no folder with the ID or name "outer".*library_overview/,
    ],
    [{ folder_id: "Besid" }, /Did you mean "Beside"/],
    [{ site: "https://example.com/" }, /site must be a bare host/],
    [{ added_after: "2024-02-30" }, /added_after must be an ISO date/],
    [{ added_before: "31/12/2024" }, /added_before must be an ISO date/],
    [{ added_after: "2025", added_before: "2024" }, /must be earlier/],
    [{ query: "a", targets: ["b"] }, /query cannot be combined with targets/],
    [{ targets: [" "] }, /targets\[0\] must not be blank/],
  ];
  for (const [args, message] of refusals) await assert.rejects(search(args), message);
});

Deno.test("with no sources, a query says how to add one and creates nothing", async () => {
  await using box = new Sandbox();
  for (
    const command of [["find", "x"], ["search", "--target", "x"], ["overview"], ["duplicates"]]
  ) {
    assert.match((await box.json(command)).warnings[0], /no sources yet.*sync/);
  }
  assert.throws(() => Deno.statSync(box.data), Deno.errors.NotFound);
});

Deno.test("a folder's name must fit only one, and more of its path tells them apart", async () => {
  await using box = new Sandbox();
  const inside = (title, children) => [{ title, children }];
  const { search, titles } = await libraryOf(box, [
    ...inside("Work", inside("CI/CD", titled("pipelines"))),
    ...inside("Home", inside("CI/CD", titled("scripts"))),
  ]);
  const { message } = await search({ folder_id: "ci/cd" }).catch((error) => error);
  const [, id] = /^2 folders are named [^]* (\S+) {2}mine › Home \/ CI\/CD$/.exec(message);
  assert.deepEqual(await titles({ folder_id: id }), ["scripts"]);
  assert.deepEqual(await titles({ folder_id: "work/CI/CD" }), ["pipelines"]);
  await assert.rejects(search({ folder_id: "CD" }), /no folder/);
});
