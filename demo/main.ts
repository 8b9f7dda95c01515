/** The main job on an invented canvas, through the real tools: offline, in a scratch folder. */
import { join } from "node:path";
import { messageOf } from "../src/base/errors.ts";
import { plural } from "../src/base/text/strings.ts";
import { wrap } from "../src/base/text/wrap.ts";
import { createStyle, facts, indent } from "../src/cli/terminal/style.ts";
import { saveSupplied } from "../src/pages/supplied.ts";
import { createContext } from "../src/settings/context.ts";
import { callTool } from "../src/tools/definition/tool.ts";
import { searchBookmarksTool } from "../src/tools/library/queries.ts";
import { syncPackageTool } from "../src/tools/library/sources.ts";
import { searchPassagesTool } from "../src/tools/passages.ts";
import { researchImportEvidenceTool, researchRecordTool } from "../src/tools/research/evidence.ts";
import { researchInventoryTool } from "../src/tools/research/progress.ts";
import {
  researchFinishTool,
  researchStartTool,
  researchVerifyTool,
} from "../src/tools/research/tasks.ts";
import { BRIEF, type Finding, FINDINGS, MADE_UP_QUOTE, QUESTIONS, SUMMARY } from "./findings.ts";

const scratch = Deno.makeTempDirSync({ prefix: "bookmark-research-demo-" });
// Only these are looked at, so the user's own settings and data are never opened.
const environment: Record<string, string> = { HOME: scratch, BOOKMARK_RESEARCH_DATA_DIR: scratch };
const context = createContext((name) => environment[name]);
await using _resources = context.resources;

const onScreen = Deno.stdout.isTerminal();
const style = createStyle(onScreen && !Deno.noColor, onScreen && Deno.consoleSize().columns || 100);
const step = (title: string): void => console.log(`\n${style.bold(title)}`);
const say = (text: string): void => console.log(indent(text, 3));

async function expectRefusal(attempt: Promise<unknown>): Promise<void> {
  const refusal = await attempt.then(() => undefined, messageOf);
  if (refusal === undefined) throw new Error("The call should have been refused.");
  say(style.green("Refused, as it should be:"));
  say(wrap(refusal, style.columns - 3));
}

console.log("A script plays the agent here, with invented pages. The tools are real.");

step("1. Sync an invented Bookmark Canvas package");
const package_path = join(import.meta.dirname!, "canvas");
const { source_id, counts } = await callTool(syncPackageTool, {
  package_path,
  source_id: "demo",
  mode: "snapshot",
}, context);
say(`${plural(counts.bookmarks, "bookmark")} on ${plural(counts.sections, "card")}`);

step('2. Find "feeding starters"');
const found = await callTool(searchBookmarksTool, { query: "feeding starters", limit: 4 }, context);
// A page that is filed twice is two bookmarks.
const titles = new Map(
  "results" in found ? found.results.map(({ url, title }) => [url, title]) : [],
);
for (const [url, title] of titles) say(`${title}\n  ${style.cyan(url)}`);

step('3. Save the pages, and search inside them for "fridge"');
say(
  "`save` would read each page from its site. Offline, bundled copies go in, as by `save --from`.",
);
const titleOf = (text: string): string => text.split("\n")[0]!.replace("# ", "");
saveSupplied(
  context,
  Object.entries(FINDINGS).map(([url, { text }]) => ({ url, title: titleOf(text), text })),
);
const inside = await callTool(searchPassagesTool, { queries: ["fridge"] }, context);
for (const { title, url } of inside.pages) say(`${title}\n  ${style.cyan(url)}`);
say(`Found in ${inside.total} of ${plural(inside.scope.searched, "saved page")}`);

step('4. Research the group "Sourdough"');
const { research_id } = await callTool(researchStartTool, {
  brief: BRIEF,
  questions: Object.entries(QUESTIONS).map(([id, { question }]) => ({ id, question })),
  source_ids: [source_id],
  scope_mode: "subset",
  select: { group_id: "Sourdough" },
}, context);
const { items: inventory } = await callTool(researchInventoryTool, { research_id }, context);
const pages: (Finding & { inventory_id: string; source_id: string })[] = [];
for (const { id, original_url: url } of inventory) {
  const finding = FINDINGS[url]!;
  const { sources: [source] } = await callTool(researchImportEvidenceTool, {
    research_id,
    operation_id: `read-${id}`,
    question_id: finding.question,
    url,
    title: titleOf(finding.text),
    text: finding.text,
    provenance: { kind: "page", provider: "demo" },
  }, context);
  pages.push({ ...finding, inventory_id: id, source_id: source!.id });
  say(`Saved the bundled text of ${style.cyan(url)}`);
}

step("5. Try to finish before any page is reviewed");
await expectRefusal(callTool(researchFinishTool, { research_id, summary: SUMMARY }, context));

step("6. Try to cite a made-up quote");
say(`"${MADE_UP_QUOTE}"`);
const misquoted = pages.find(({ text }) => text.includes("one feeding a week"))!;
await expectRefusal(callTool(researchRecordTool, {
  research_id,
  entry: {
    kind: "claim",
    question_id: misquoted.question,
    statement: "A starter in the fridge needs one feeding a month.",
    citations: [{ source_id: misquoted.source_id, quote: MADE_UP_QUOTE }],
  },
}, context));

step("7. Review every page with a real quote, answer, and finish");
const reviews = pages.flatMap(({ source_id, inventory_id, question, statement, quote }) => [
  { kind: "source_review", source_id, verdict: "accepted", text: "The bookmarked page, whole." },
  {
    kind: "claim",
    ref: source_id,
    question_id: question,
    statement,
    citations: [{ source_id, quote }],
  },
  {
    kind: "inventory_review",
    inventory_id,
    disposition: "reviewed",
    text: "Read in full.",
    question_ids: [question],
    source_ids: [source_id],
    claim_ids: [`@${source_id}`],
  },
]);
const answers = Object.entries(QUESTIONS).map(([id, { answer }]) => ({
  kind: "answer",
  question_id: id,
  answer,
  claim_ids: pages.filter(({ question }) => question === id).map(({ source_id }) =>
    `@${source_id}`
  ),
}));
await callTool(researchRecordTool, { research_id, entries: [...reviews, ...answers] }, context);
const { status, artifacts } = await callTool(
  researchFinishTool,
  { research_id, summary: SUMMARY },
  context,
);
const verified = await callTool(researchVerifyTool, { research_id }, context);
say(facts(style, [
  ["Task", style.green(status)],
  ["Quotes", `${verified.checked.quotes} checked against the saved text: ${verified.status}`],
  ["Report", artifacts.report_html],
  ["As Markdown", artifacts.report],
]));
