import assert from "node:assert/strict";
import { dirname, join, relative } from "node:path";
import { exists } from "../../src/base/storage/files.ts";
import { shellQuote } from "../../src/base/text/strings.ts";
import { skillFiles } from "../../src/hosts/skill/files.ts";
import { loadTools } from "../../src/tools/catalogue.ts";
import { succeed } from "../support/commands.ts";
import { startEverythingRemote } from "../support/everything_remote.ts";
import { filesUnder } from "../support/files.ts";
import { CHECKOUT } from "../support/program.ts";
import { article } from "../support/standins/mod.ts";

const FOLDER = join(CHECKOUT, "skills/bookmark-research");
const CANVAS = join(CHECKOUT, "demo/canvas");
const read = (name) => Deno.readTextFileSync(join(FOLDER, name));
const names = filesUnder(FOLDER).map((path) => relative(FOLDER, path));

/** Every page with examples, in an order in which each finds the source or task that it needs. */
const STORY = [
  "references/en/sources.md",
  "SKILL.md",
  ...[
    "packages",
    "exporting",
    "workflow",
    "deep-research",
    "records",
    "host-workflows",
    "services",
    "wiki",
    "evaluation",
    "settings",
  ].map((name) => `references/en/${name}.md`),
];

function blocks(name, language = "\\w+") {
  const fence = new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\`$`, "gms");
  return [...read(name).matchAll(fence)].map(([, body]) => body);
}

/** A call starts at the margin with the tool's name, and its JSON may run on over indented lines. */
function calls(name) {
  return blocks(name, "call").flatMap((block) => block.split(/^(?=\w)/m))
    .map((call) => /^(?<tool>\w+) (?<json>.*)$/s.exec(call).groups);
}

/** Makes the examples' calls, with each placeholder filled from the latest result that gives it. */
async function follow(pages, call) {
  const values = { "/path/to/canvas": CANVAS };
  const results = {};
  for (const page of pages) {
    for (const { tool, json } of calls(page)) {
      const args = JSON.parse(
        json,
        (_key, value) => Object.hasOwn(values, value) ? values[value] : value,
      );
      // The examples' sites exist only at the stand-in providers.
      if (tool === "save_pages") Object.assign(args, { via: "providers", limit: 10 });
      const result = await call(tool, args);
      (results[tool] ??= []).push(result);
      values.RESEARCH_ID = result.research_id ?? values.RESEARCH_ID;
      values.EXTERNAL_ID = result.external_id ?? values.EXTERNAL_ID;
      values.SHA256 = result.results?.[0]?.sha256 ?? values.SHA256;
      values.PASSAGE_ID = result.pages?.[0]?.passages?.[0].id ?? values.PASSAGE_ID;
      if (tool === "research_coverage") values.INVENTORY_ID = result.items[0].id;
    }
  }
  return results;
}

async function startRemote() {
  const remote = await startEverythingRemote({ OPENAI_API_KEY: "a-test-key" });
  const { web } = remote;
  const advice = "On the counter, feed it every day. In the fridge, feed it once a week.";
  web.setAnyPage((url) => ({
    title: "Sourdough",
    text: url.endsWith("/starter-care") ? `${advice}\n\n${article(url)}` : article(url),
  }));
  web.setAnyHits(() => [{ url: "https://millers-notes.example/rye-or-wheat", title: "Rye" }]);
  return remote;
}

Deno.test("every example call of the Skill works over MCP", async () => {
  assert.deepEqual(
    names.filter((name) => !name.includes("/zh/") && calls(name).length > 0).sort(),
    STORY.toSorted(),
  );
  await using remote = await startRemote();
  await remote.box.json(["config", "set", "professional_research.enabled=true"]);
  const { call } = await remote.box.mcp();
  const results = await follow(STORY, (tool, args) => {
    if (tool === "research_service_status") {
      remote.openai.complete("A report.", "https://a.example/");
    }
    return call(tool, args);
  });

  assert.deepEqual(results.research_finish.map(({ status }) => status), [
    "completed",
    "incomplete",
  ]);
  assert.equal(results.research_finish[0].outcome, "completed: 1 read, 1 screened");
  assert.equal(results.research_update[0].unchanged, 2);
  assert(results.search_bookmarks.every(({ total }) => total > 0));
  assert.equal(results.wiki_get[0].validation.status, "current");
  assert.equal(results.evaluate_research[0].runs[0].metrics.answer_f1, 1);
  assert.equal(results.research_route[0].selected.route_id, "host_workflow");
  assert.equal(results.research_service_import[0].sources[0].evidence_kind, "external_report");
  assert.match(results.read_archive[0].text, /fridge/);
});

Deno.test("SKILL.md works from the shell alone, through the path that it gives", async () => {
  await using remote = await startRemote();
  const { box } = remote;
  const { directory } = await box.json(["export", "--format", "pi", "--output", "package"]);
  const cwd = join(directory, "skills/bookmark-research");
  const options = { cwd, clearEnv: true, env: box.env };
  const [, program] = /`(\.\.\/[^`]+)`/.exec(read("SKILL.md"));

  const results = await follow(STORY.slice(0, 2), async (tool, args) => {
    const line = `${program} call ${tool} --input -`;
    return JSON.parse(
      await succeed(["/bin/sh", "-c", line], { ...options, input: JSON.stringify(args) }),
    );
  });
  assert.equal(results.research_finish[0].status, "completed");

  for (const script of ["SKILL.md", "references/en/cli.md"].flatMap((name) => blocks(name, "sh"))) {
    const path = `PATH=${shellQuote(join(directory, "bin"))}`;
    assert(await succeed(["/bin/sh", "-ec", `${path}\n${script}`], options));
  }
});

Deno.test("the Chinese references have the same examples and names as the English", () => {
  const codeWords = (name) =>
    new Set(read(name).replace(/^```.*?^```$/gms, "").match(/(?<=`)[\w.]+(?=`)/g));
  const english = names.filter((name) => name.includes("/en/"));
  assert.equal(names.length, 2 * english.length + 1);
  for (const name of english) {
    const chinese = name.replace("/en/", "/zh/");
    assert.deepEqual(blocks(chinese), blocks(name), chinese);
    assert.deepEqual(codeWords(chinese), codeWords(name), chinese);
  }
});

Deno.test("the Skill names every tool that an agent needs, and no tool that does not exist", async () => {
  const tools = (await loadTools()).map(({ name }) => name);
  const text = names.map(read).join("\n");
  assert.deepEqual(tools.filter((tool) => !new RegExp(`\\b${tool}\\b`).test(text)), []);
  const named = text.match(/\b(research|wiki)_[a-z_]+/g);
  const others = ["research_id", "wiki_follow_up", "wiki_synthesis"];
  assert.deepEqual(named.filter((name) => ![...tools, ...others].includes(name)), []);
});

Deno.test("the Skill's frontmatter is valid, its links hold, and packages carry all of it", () => {
  const [, name, quoted] = /^---\nname: (.*)\ndescription: (".*")\n---\n/.exec(read("SKILL.md"));
  assert.equal(name, "bookmark-research");
  assert(JSON.parse(quoted).length <= 1024);
  assert(read("SKILL.md").split("\n").length < 150);

  for (const name of names) {
    if (name !== "SKILL.md") {
      assert(read("SKILL.md").includes(`](${name})`), `${name} is not linked`);
    }
    for (const [, link] of read(name).matchAll(/\]\((.+?)\)/g)) {
      assert(exists(join(FOLDER, dirname(name), link)), `${name} links to ${link}`);
    }
  }
  const onDisk = names.map((name) => [`skills/bookmark-research/${name}`, read(name)]);
  assert.deepEqual(skillFiles(), Object.fromEntries(onDisk));
});
