import assert from "node:assert/strict";
import MarkdownIt from "markdown-it";
import { renderMarkdown } from "../../../src/research/report/markdown.ts";
import { Outline } from "../../../src/research/report/outline.ts";
import {
  essay,
  greenhouse,
  hostile,
  QUOTES,
  ReportDataBuilder,
  screenedGreenhouse,
  teaGarden,
} from "./invented.ts";

const parser = new MarkdownIt({ html: true });
parser.validateLink = () => true;

const markdownOf = (data) => renderMarkdown(new Outline(data));
const tokensOf = (markdown) =>
  parser.parse(markdown, {}).flatMap((at) => [at, ...at.children ?? []]);
const headings = (markdown, level) =>
  [...markdown.matchAll(new RegExp(`^#{${level}} (.*)`, "gm"))].map(([, title]) => title);
const sectionOf = (markdown, title) => markdown.split(`\n## ${title}\n`)[1].split("\n## ")[0];

Deno.test("the report opens with the counts, then gives the answers", () => {
  const report = markdownOf(greenhouse());
  const opening = report.split("\n## ")[0];
  assert.match(opening, /Incomplete: 3 read, 1 excluded, 1 blocked, 2 unread/);
  assert.match(opening, /2 of 5 quotes rest on supplied text/);
  assert.deepEqual(headings(report, 2), [
    "Answers",
    "Where sources disagree",
    "Gaps and failures",
    "Coverage",
    "Claims and quotes",
    "Sources",
    "How this was done",
  ]);
});

Deno.test("the top says what was screened, what the agent saw, and why to take care", () => {
  const data = screenedGreenhouse(1254);
  const report = markdownOf(data);
  const opening = report.split("\n## ")[0];
  for (
    const expected of [
      "2 read, 1 reviewed but never shown, 1,254 screened, 1 unreachable, 1 excluded",
      "1 page whole, passages of 1 page, none of 1,254 screened pages, none of 1 other page",
      "1,254 pages were searched, not read",
      "- job queue\n- \\<b\\>journal",
      "> - 1 page was reviewed although the agent was never shown the text.",
      "> - 1,254 pages were screened with queries that match no page at all.",
    ]
  ) assert(opening.includes(expected), expected);
  assert.equal(sectionOf(report, "Sources").match(/^- .*other\.example/gm).length, 1254);
  assert.match(sectionOf(report, "Gaps and failures"), /Last try\*\*: 2031-03-04 · page not found/);
  data.plan.language = "zh";
  assert.match(markdownOf(data).split("\n## ")[0], /1,254 已筛除.*未经阅读.*从未见过其正文/s);
});

Deno.test("every claim is there once, with its standing and its exact quotes", () => {
  const report = markdownOf(greenhouse());
  const claims = headings(report, 4).filter((title) => /^c\d+$/.test(title));
  assert.deepEqual(claims.sort(), ["c1", "c2", "c3", "c4", "c5"]);
  for (const quote of Object.values(QUOTES)) assert(report.includes(`> ${quote}\n`), quote);
  assert.match(report, /\*medium confidence\* · \*\*inference\*\* · \*\*disputed\*\*/);
  assert.match(report, /\*\*Retracted\*\*: The unit was misread/);
  const marked = report.match(/^> — .*supplied text.*/gm);
  assert.deepEqual(marked.map((line) => line.includes("wren.example")), [true, true]);
});

Deno.test("all that is left to do or went wrong has one section", () => {
  const open = sectionOf(markdownOf(greenhouse()), "Gaps and failures");
  for (
    const expected of [
      "3 URLs neither reviewed nor excluded",
      "No page gives a figure for Heron.",
      "No queue was run",
      "https://old-forum.example/thread/88",
      "login required",
      "jina: no reply in time",
    ]
  ) assert(open.includes(expected), expected);
  assert(!open.includes("find-1"), "a search that went well is no problem");
});

Deno.test("a disagreement sets out each side with its quote and its page's date", () => {
  const section = sectionOf(markdownOf(greenhouse()), "Where sources disagree");
  assert.match(
    section,
    /promises no loss.*loses nothing.*published 2030-11-07.*40 jobs.*saved 2031-03-04/s,
  );
});

Deno.test("an answer keeps its formatting, links its claims, and shows no unstated confidence", () => {
  const report = markdownOf(essay());
  const answer = parser.render(sectionOf(report, "Answers"));
  assert(
    answer.includes('<strong>journals</strong> every job <a href="#c1">[c1]</a>, unlike [c77]'),
  );
  assert.match(answer, /<td><code>2.0<.code><.td>\n<td>900 <a href="#c1">.*<a href="#c2">/);
  assert.match(answer, /Rests on: .*#c1.*#c2.*#c3/);
  assert(
    report.includes("> Jobs are now journalled by default, and the `--fsync` flag is gone.\n"),
  );
  assert.doesNotMatch(report, /confidence/);
});

Deno.test("a request with no outcome shows what was asked, and one that broke off shows no path", () => {
  const data = greenhouse();
  const [read] = data.operations;
  const urls = ["https://asked.example/"];
  data.operations = [
    { ...read, urls, status: "unknown_outcome", problems: ["Killed: timeout"] },
    { ...read, urls, status: "error", problems: ["It broke off: no space in /home/someone"] },
  ];
  const open = sectionOf(markdownOf(data), "Gaps and failures");
  assert.match(open, /outcome unknown.*\n {2}Killed: timeout.\n {2}https:..asked\.example/);
  assert.match(open, /failed.*\n {2}The request broke off\.\n$/);
});

Deno.test("every URL and source is listed with where it came from, its hash and its files", () => {
  const data = greenhouse();
  const report = markdownOf(data);
  for (const { original_url } of data.inventory) assert(report.includes(`(${original_url})`));
  for (const { id, provider, sha256, manifest_file } of data.sources) {
    const line = report.split("\n").find((line) => line.startsWith(`- ${id} · ${provider} · 2031`));
    assert(line.includes(sha256 ?? "") && line.includes(`(${manifest_file})`), id);
  }
  assert.match(
    report,
    /Folder\*\*: garden › Projects › Greenhouse\n.*A-1 Queues, in the group Try/,
  );
});

Deno.test("a bookmark's title is given where it says more than the heading", () => {
  const task = new ReportDataBuilder();
  task.page("https://a.example/", "The same", "Text.");
  const source = task.source("https://b.example/", "Text.", { title: "The page's" });
  task.entry("https://b.example/", "unreviewed", [source], { bookmark: { title: "My own" } });
  assert.deepEqual(markdownOf(task.build()).match(/Bookmark\*\*.*/g), ["Bookmark**: My own"]);
});

Deno.test("the method shows the plan, the budget and its raises, runs and earlier reports", () => {
  const method = sectionOf(markdownOf(greenhouse()), "How this was done");
  assert.match(method, /8 URLs a call; 2 needed, 14 allowed/);
  assert.match(method, /\| Fetch calls \| 5 \| 14 \|/);
  assert.match(method, /Fetch calls → 14\\\n {2}Two retries\./);
  assert.match(method, /q2: heron queue memory use/);
  assert.match(method, /\(external-runs\/check\.json\)/);
  assert.match(method, /\(report-0123456789ab\.md\)/);
  assert(!method.includes("elsewhere"), "a path outside the task is not passed on");
});

Deno.test("an answer keeps a few claims beside it, and links to the rest", () => {
  const task = new ReportDataBuilder();
  const source = task.page("https://a.example/", "A page", "Text.");
  const claims = Array.from({ length: 6 }, () => task.claim("q1", "So.", [[source, "Text."]]));
  task.question("q1", "Is it so?", "It is.", claims);
  const report = markdownOf(task.build());
  assert.deepEqual(headings(sectionOf(report, "Answers"), 4), ["c1", "c2", "c3", "c4"]);
  assert(sectionOf(report, "Answers").includes("Also rests on: [c5](#c5), [c6](#c6)"));
  assert.deepEqual(headings(sectionOf(report, "Claims and quotes"), 4), ["c5", "c6"]);
  assert.match(sectionOf(report, "Sources"), /Quoted in: \[c1\].*\[c6\]/);
});

Deno.test("a review that no longer holds is said to, and a share never rounds up to all", () => {
  const task = new ReportDataBuilder();
  for (let at = 0; at < 300; at++) task.page(`https://a.example/${at}`, "A page", "Text.");
  task.data.coverage.items[0].disposition = "blocked";
  const report = markdownOf(task.build());
  assert.match(sectionOf(report, "Gaps and failures"), /This review no longer holds/);
  assert.match(report, /\| 299 \/ 300 \| 99% \|/);
  assert.match(report, /\| 0 \/ 0 \| – \|/);
});

Deno.test("a Chinese report has none of the English wording", () => {
  const report = markdownOf(teaGarden());
  assert.match(report, /\*\*已完成：1 已阅读\*\*/);
  assert.match(parser.render(report), /<strong>卡片<\/strong>：乙 春季（副本）（分组：待读）/);
  const words = report.replace(/\]\(.*?\)|`.*?`|r-\w+|[\w-]+\.json/g, "").match(/[a-z]{3,}/gi);
  const names = ["SHA", "UTC", "exa", "garden", "jina", "parallel", "tavily"];
  assert.deepEqual([...new Set(words)].sort(), names);
});

Deno.test("HTML, images and scripts stay text, and no text adds a section to the report", () => {
  const structure = (data) =>
    tokensOf(markdownOf(data)).map(({ type, tag }) => `${type} ${tag}`)
      .filter((token) => /^(html|image|heading_open h[1-4])/.test(token));
  assert.deepEqual(structure(hostile()).sort(), structure(greenhouse()).sort());

  const tokens = tokensOf(markdownOf(hostile()));
  const targets = tokens.filter(({ type }) => type === "link_open").map((at) => at.attrGet("href"));
  assert.deepEqual(targets.filter((href) => /^(javascript:|https:\/\/evil.*png)/.test(href)), []);
  assert(
    tokens.some(({ type, content }) => type === "text" && content.includes("<script>alert(1)")),
  );
});
