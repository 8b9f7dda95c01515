import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { exists } from "../../src/base/storage/files.ts";
import { overMcp, QUESTION, ScriptedAgent } from "../support/agent.ts";
import { browserTest, openFile } from "../support/browser.ts";
import { bookmark, CanvasBuilder, folder } from "../support/canvas.ts";
import { Sandbox } from "../support/sandbox.ts";
import { article, startStandIns } from "../support/standins/mod.ts";

const KITES = "https://kites.example/";
const DEAD = "https://gone.example/";
const QUOTE = "Kites need <b>wind</b> and a *long* line.";

/** Researches a canvas and a bookmark file that share one URL. Gives the paths of the reports. */
async function research(box, web, language) {
  web.setPage(KITES, { title: "All about kites", text: `${QUOTE}\n\n${article("kites")}` });
  const saved = [
    bookmark("My kite page", KITES, { note: "A PRIVATE NOTE" }),
    bookmark("Gone", DEAD),
  ];
  const canvas = new CanvasBuilder()
    .card("A-1", [folder("Outdoors", saved)], { title: "Hobbies", at: [10, 10, 100, 100] })
    .group("weekend", "Weekend", [0, 0, 200, 200]);
  await box.json(["sync", canvas.writeDirectory(box.path("canvas")), "--source-id", "canvas"]);
  await box.json([
    "sync",
    box.write("links.md", `[Kites again](${KITES})`),
    "--source-id",
    "links",
  ]);

  const call = overMcp(await box.mcp());
  const source_ids = ["canvas", "links"];
  const start = { brief: "Kites", questions: [QUESTION], source_ids, language };
  const agent = new ScriptedAgent(call, (await call("research_start", start)).research_id);
  await agent.readAll();
  return (await agent.finish("incomplete")).artifacts;
}

Deno.test("both reports of a real task link to its files, and hold no bookmark note", async () => {
  await using web = await startStandIns();
  await using box = new Sandbox(web.env);
  const { report, report_html } = await research(box, web, "zh");
  for (const [path, link] of [[report, /\]\(([^#:)]+)\)/g], [report_html, /href="([^#:"]+)"/g]]) {
    const text = Deno.readTextFileSync(path);
    assert(text.includes("未能读取的页面") && text.includes("My kite page"));
    assert(!text.includes("PRIVATE NOTE") && !text.includes(box.root));
    const files = [...text.matchAll(link)].map(([, target]) => decodeURIComponent(target));
    assert(files.some((file) => file.startsWith("evidence/pages/")));
    assert.deepEqual(files.filter((file) => !exists(join(dirname(path), file))), []);
  }
});

browserTest("report.html of a real task works when it is passed on alone", async (browser) => {
  await using web = await startStandIns();
  await using box = new Sandbox(web.env);
  const { report_html } = await research(box, web, "en");
  const copy = box.write("elsewhere/report.html", Deno.readFileSync(report_html));
  const { page, problems } = await openFile(browser, copy);

  assert.match(await page.innerText("#open"), /could not be read\s+Gone\s+blocked\s+https:..gone/);
  await page.click(".quote");
  assert.equal(
    (await page.locator("mark:visible").allTextContents()).join(""),
    QUOTE.replaceAll("*", ""),
  );
  assert.deepEqual(await page.locator(".about:visible dd").allInnerTexts(), [
    "My kite page",
    "canvas › Outdoors",
    "A-1 Hobbies, in the group Weekend",
    "Kites again",
    "links",
  ]);
  assert.deepEqual(problems, []);
});

Deno.test("what went wrong is told in the report's language, without codes", async () => {
  await using web = await startStandIns();
  await using box = new Sandbox(web.env);
  const call = overMcp(await box.mcp());
  const start = { brief: "风筝", questions: [QUESTION], urls: [DEAD] };
  const { research_id } = await call("research_start", start);
  const search = (operation_id, providers, ...queries) =>
    call("research_search", {
      research_id,
      operation_id,
      providers,
      queries: queries.map((query) => ({ question_id: "q1", query })),
    });
  web.jina.fail({ status: 503 });
  web.tavily.fail({ status: 429, headers: { "retry-after": "600" } });
  const fetch = { operation_id: "1", question_id: "q1", urls: [DEAD], provider: "jina" };
  await call("research_fetch", { research_id, ...fetch });
  await search("2", ["tavily", "deepseek", "exa"], "风筝", "http://nas.lan/");
  await search("3", ["tavily", "exa"], "风筝线");

  const finish = { research_id, status: "incomplete", summary: "未完成。" };
  const report = Deno.readTextFileSync((await call("research_finish", finish)).artifacts.report);
  const problems = report.split("### 出现问题的请求")[1].split("\n## ")[0];
  assert.deepEqual(problems.match(/(?<=^ {2}).*?(?=\\?$)/gm), [
    "jina：服务暂时不可用",
    `${DEAD}：请求失败`,
    "deepseek：未设置 DEEPSEEK_API_KEY，未发送请求",
    'tavily, "风筝"：已达到速率上限',
    "q1：有一条查询含私有地址，未发送",
    "tavily：已达到速率上限",
  ]);
});
