import assert from "node:assert/strict";
import { syntaxOf } from "../../src/cli/command/syntax.ts";
import { loadCommands } from "../../src/cli/commands/mod.ts";
import { execute } from "../support/commands.ts";
import { runInTerminal } from "../support/terminal.ts";
import { installOnPath } from "../support/tmux.ts";
import { Desktop, otters } from "./support.ts";

const linesOf = async (box, ...args) => (await box.run(args)).stdout.split("\n").slice(0, -1);
const titlesOf = async (box, ...args) => (await box.json(args)).results.map(({ title }) => title);

Deno.test("every command that pages through rows takes --format and --all", async () => {
  const pagedTexts = ["read-archive", "research source", "research service result"];
  for (const command of await loadCommands()) {
    const flags = syntaxOf(command).flags.map(({ name }) => name);
    if (!flags.includes("offset") || pagedTexts.includes(command.name)) continue;
    assert(flags.includes("format") && flags.includes("all"), command.name);
  }
});

Deno.test("--all passes the cap of a page, and a cut pipe says that it is cut", async () => {
  await using box = new Desktop();
  await box.add(otters(1100));
  for (const list of [["search"], ["find", "otter"], ["recent"], ["search", "--target", "otter"]]) {
    assert.equal((await linesOf(box, ...list, "--all", "--format", "urls")).length, 1100);
  }
  const { stderr } = await box.run(["search", "--format=jsonl"]);
  assert.match(stderr, /^warning: Only 20 rows.*--all/);
  assert.equal((await box.run(["recent", "3", "--format=jsonl"])).stderr, "");
  assert.match(await box.error(["recent", "3", "--all"]), /--all or a limit, not both/);

  const start = [
    "research",
    "start",
    "--brief",
    "Otters",
    "--question",
    "Why?",
    "--source",
    "links",
  ];
  const { research_id } = await box.json(start);
  for (const list of ["inventory", "coverage"]) {
    const urls = await linesOf(box, "research", list, research_id, "--all", "--format", "urls");
    assert.equal(urls.length, 1100);
  }
  for (const list of [["history", "links"], ["status"], ["research", "status"]]) {
    assert.equal((await linesOf(box, ...list, "--all", "--format", "jsonl")).length, 1, list[0]);
  }
  for (
    const list of [["wiki", "list"], ["wiki", "search", "x"], ["passages", "x"], [
      "search-archive",
      "x",
    ]]
  ) {
    assert.equal((await box.json([...list, "--all"])).next_offset, null);
  }
});

Deno.test("lists that have no pages take --format too", async () => {
  await using box = new Desktop();
  const results = [{ url: "https://h.test/1" }, { url: "https://h.test/2" }];
  const batches = ["a", "b"].map((target) => ({ target, provider: "exa", query: "q", results }));
  const hits = box.write("hits.json", JSON.stringify({ batches }));
  assert.deepEqual(
    await linesOf(box, "merge-results", hits, "--format", "urls"),
    results.map(({ url }) => url),
  );
  for (const list of ["tools", "providers"]) {
    const rows = await linesOf(box, list, "--all", "--format", "jsonl");
    assert.deepEqual(rows.map((row) => JSON.parse(row)), (await box.json([list]))[list]);
  }
  const { stderr } = await box.run(["tools", "search_bookmarks", "--format", "csv"]);
  assert.match(stderr, /This is no list/);
});

Deno.test("urls gives each once, jsonl the rows of JSON, and csv runs no formula", async () => {
  await using box = new Desktop();
  await box.add([
    { url: "https://h.test/a b", title: "=1+1", tags: ["x", "y"], note: 'two\n"lines"' },
    { url: "https://h.test/a b", title: "Again\x1b[2J" },
  ]);
  for (const list of ["search", "duplicates"]) {
    assert.deepEqual(await linesOf(box, list, "--format", "urls"), ["https://h.test/a%20b"]);
  }
  const rows = (await linesOf(box, "search", "--format", "jsonl")).map((line) => JSON.parse(line));
  assert.deepEqual(rows, (await box.json(["search"])).results);
  assert.deepEqual(await linesOf(box, "search", "--format", "csv"), [
    "url,title,folder,tags,note,added_at",
    `https://h.test/a b,'=1+1,,"x, y","two`,
    '""lines""",',
    "https://h.test/a b,Again\ufffd[2J,,,,",
  ]);
  assert.match((await linesOf(box, "history", "links", "--format", "csv"))[0], /^version_id,/);
  assert.match((await box.run(["search", "--format", "text"])).stdout, /^ 1 =1\+1\n/);
  assert.equal(JSON.parse((await box.terminal(["search", "--format", "json"])).text).total, 2);
  assert.deepEqual(await linesOf(box, "find", "zebra", "--format", "urls"), []);
});

Deno.test("a list fits the screen unless told its length, and no URL is cut", async () => {
  await using box = new Desktop();
  const url = `https://h.test/${"long/".repeat(50)}end`;
  await box.add([{ url, title: "Otter" }, ...otters(30)]);
  const { text } = await box.terminal(["search"]);
  assert(text.includes(`   ${url}\n`));
  const height = text.split("\n").reduce(
    (sum, line) => sum + (Math.ceil(line.length / 100) || 1),
    0,
  );
  assert(height > 35 && height <= 40, text);
  const [, shown, offset] = /(\d+) of 31 bookmarks.*\nMore: add --offset (\d+), or --all/.exec(
    text,
  );
  assert.equal(shown, offset);
  assert.match((await box.terminal(["search", "--limit", "25"])).text, /^25 Otter 24$/m);
});

Deno.test("a web page's URL is a hyperlink where the terminal has them", async () => {
  await using box = new Desktop();
  await box.add([{ url: "https://h.test/é", title: "a" }, { url: "file:///tmp/x", title: "b" }]);
  const links = async (env) =>
    (await box.terminal(["search"], { env })).text.split("\x1b]8;;").slice(1)
      .map((rest) => rest.split("\x1b")[0]).filter(Boolean);
  assert.deepEqual(await links({ NO_COLOR: "" }), ["https://h.test/%C3%A9"]);
  assert.deepEqual(await links({ NO_COLOR: "", TERM: "linux" }), []);
  assert.deepEqual(await links({}), []);
});

Deno.test("bookmarks sort by date, and filter by age and by having no tag", async () => {
  await using box = new Desktop();
  const daysAgo = (days) => new Date(Date.now() - days * 86_400_000).toISOString();
  await box.add([
    { url: "https://h.test/u", title: "Otter undated" },
    { url: "https://h.test/m", title: "Otter month", added_at: daysAgo(30), tags: ["x"] },
    { url: "https://h.test/y", title: "Otter year", added_at: daysAgo(400) },
    { url: "https://h.test/d", title: "Otter day", added_at: daysAgo(1) },
  ]);
  for (
    const [args, expected] of [
      [["recent", "2"], "day month"],
      [["find", "otter", "--sort", "newest"], "day month year undated"],
      [["find", "otter", "--sort", "oldest", "--offset", "1", "--limit", "2"], "month day"],
      [["search", "--untagged", "--sort", "oldest"], "year day undated"],
      [["search", "--added-after", "7d"], "day"],
      [["search", "--added-after", "1y", "--added-before", "2w"], "month"],
    ]
  ) assert.equal((await titlesOf(box, ...args)).join(" ").replaceAll("Otter ", ""), expected);
  for (const mistake of ["7days", "yesterday"]) {
    assert.match(
      await box.error(["recent", "--added-after", mistake]),
      /or an age such as 12h, 7d/,
    );
  }
});

Deno.test("--source works wherever a source is meant", async () => {
  await using box = new Desktop();
  await box.add(otters(1));
  for (
    const command of ["search", "overview", "duplicates", "status", "history", "context", "sync"]
  ) {
    await box.json([command, "--source", "links"]);
    assert.match(await box.error([command, "--source", "other"]), /no source "other"/);
  }
  assert.match(await box.error(["search", "links", "--source", "links"]), /one argument too many/);
  await box.json(["rename", "--source", "links", "work"]);
  assert.equal((await box.json(["remove", "--source", "work"])).bookmarks_removed, 1);
});

Deno.test("an error reaches standard error when it would be missed, and spoils no rows", async () => {
  await using box = new Desktop();
  await box.add(otters(1));
  const env = { ...box.env, PATH: installOnPath(box), NO_COLOR: "1" };
  const shell = (line) => execute(["sh", "-c", line], { cwd: box.root, env });
  const saved = () => JSON.parse(Deno.readTextFileSync(box.path("out"))).error;
  const message = /^error: There is no source "x"/;

  const piped = await runInTerminal(["sh", "-c", "bmr search x | cat > out"], box.root, env);
  assert.match(piped.text, message);
  assert.match(saved(), /no source "x"/);
  assert.match((await shell("bmr search x > out")).stderr, message);
  await shell("bmr search x > out 2>&1");
  assert.match(saved(), /no source "x"/);

  for (const mistake of ["x", "--bogus"]) {
    const { stdout, stderr } = await box.run(["search", mistake, "--format", "urls"]);
    assert.deepEqual([stdout, stderr.slice(0, 6)], ["", "error:"]);
  }
});
