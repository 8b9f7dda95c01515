import { plural } from "../../../base/text/strings.ts";
import type { StartResult } from "../../../research/start/start.ts";
import type { Overview } from "../../../research/status/overview.ts";
import type { ItemPage } from "../../../research/status/sections.ts";
import type { TaskList } from "../../../research/status/task_list.ts";
import { questionsOf, statedConfidence } from "../../../research/task/claims.ts";
import type {
  Claim,
  InventoryEntry,
  Operation,
  Question,
  Source,
} from "../../../research/task/model.ts";
import type { Values } from "../../command/command.ts";
import { outline } from "../../terminal/outline.ts";
import {
  blocks,
  facts,
  fitLine,
  hanging,
  indent,
  lines,
  morePages,
  type Style,
} from "../../terminal/style.ts";
import { commandView } from "../library/sources.ts";
import { inventoryView, sourcesTable } from "./evidence.ts";
import { blockersList, fittedTable, metricsTable, minuteOf, stateWord } from "./parts.ts";

export function startView(task: StartResult, style: Style): string {
  const { fallback_reason } = task.output;
  const { urls_beyond_capacity: beyond, minimum_required } = task.initial_fetch_plan;
  const shortfall = `The budget leaves ${plural(beyond, "URL")} unread. ` +
    `All of them take ${plural(minimum_required, "read")}.`;
  return blocks(
    heading(task, style),
    questionsView(task, style),
    taskFacts(task, style),
    fallback_reason &&
      style.yellow(`It could not go beside its input: ${fallback_reason.replaceAll("_", " ")}.`),
    beyond > 0 && style.yellow(shortfall),
    nextStepView(task, style),
  );
}

function nextStepView(task: StartResult, style: Style): string {
  const [question] = task.previews.questions;
  if (!question || task.initial_fetch_plan.selected_urls === 0) {
    return style.dim(
      "Ask your agent to continue this task, or look for pages with `research search`.",
    );
  }
  const flags = ["--next", "8", "--operation-id", "read-1", "--question-id", question.id];
  return lines(
    "Ask your agent to continue this task, or read its first pages:",
    indent(commandView(["research", "fetch", task.research_id, ...flags], style)),
  );
}

export function statusView(
  result: TaskList | Overview | ItemPage,
  style: Style,
  args: Values,
): string {
  if ("tasks" in result) return taskListView(result, style);
  if (!("items" in result)) return overviewView(result, style);
  if (result.items.length === 0) return `No ${String(args.section).replaceAll("_", " ")} here.`;
  if (args.section === "inventory") return inventoryView(result as ItemPage<InventoryEntry>, style);
  return blocks(sectionView(result.items, style, args.section), morePages(style, result));
}

function taskListView(list: TaskList, style: Style): string {
  if (list.total === 0) {
    return lines(
      "No research tasks yet. Ask your agent to research some bookmarks, or see",
      "`bookmark-research research start --help`.",
    );
  }
  const rows = list.tasks.map((task) => [
    style.cyan(task.research_id),
    stateWord(style, task.status ?? task.location_status),
    minuteOf(task.updated_at ?? ""),
    task.brief ?? task.path,
  ]);
  return blocks(
    fittedTable(style, ["Task", "Status", "Changed (UTC)", "Brief"], rows),
    morePages(style, list),
  );
}

function overviewView(task: Overview, style: Style): string {
  return blocks(
    heading(task, style),
    metricsTable(style, task.coverage),
    questionsView(task, style),
    task.status !== "cancelled" && blockersList(style, task.coverage),
    task.source_freshness.requires_review &&
      style.yellow("The bookmarks have changed since the task froze them."),
    taskFacts(task, style),
  );
}

function heading({ research_id, status, brief }: Overview, style: Style): string {
  return lines(`${style.bold(research_id)}  ${stateWord(style, status)}`, fitLine(style, brief));
}

function questionsView({ previews, counts }: Overview, style: Style): string {
  const rows = previews.questions
    .map(({ id, status, question }) => [style.cyan(id), stateWord(style, status), question]);
  const hasMore = rows.length < counts.questions || previews.questions.some((each) => each.answer);
  return lines(
    fittedTable(style, null, rows),
    hasMore && style.dim("Every question with its answer: add --section questions"),
  );
}

function taskFacts(task: Overview, style: Style): string {
  const { source_scope: scope, counts, usage, budget } = task;
  const part = scope.mode === "subset" ? ` of ${scope.total_urls}` : "";
  const from = scope.source_ids.length > 0 ? ` from ${scope.source_ids.join(", ")}` : "";
  const urls = plural(scope.selected_urls, "URL") + part + from;
  const evidence = `${plural(counts.sources, "source")}, ${plural(counts.claims, "claim")}`;
  const used = `${usage.fetch_calls} of ${budget.max_fetch_calls} reads, ` +
    `${usage.search_calls} of ${budget.max_search_calls} searches, ` +
    `${usage.rounds} of ${budget.max_rounds} rounds`;
  return facts(style, [
    ["Scope", scope.input === "none" ? "questions only" : urls],
    ["Evidence", counts.sources > 0 ? evidence : null],
    ["Budget used", used],
    ["Folder", task.directory],
    ["Report", task.artifacts.report_html],
  ]);
}

function sectionView(items: object[], style: Style, section: unknown): string {
  switch (section) {
    case "sources":
      return sourcesTable(style, items as Source[]);
    case "questions":
      return blocks(...(items as Question[]).map((question) => questionView(question, style)));
    case "claims":
      return blocks(...(items as Claim[]).map((claim) => claimView(claim, style)));
    case "operations":
      return fittedTable(
        style,
        null,
        (items as Operation[]).map((each) => operationRow(each, style)),
      );
    default:
      return outline(items, style);
  }
}

function questionView(record: Question, style: Style): string {
  const { id, question, status, answer, claim_ids, gap } = record;
  return lines(
    hanging(style, `${style.cyan(id)}  ${stateWord(style, status)}  `, question),
    answer && hanging(style, "  ", `${answer} (${claim_ids.join(", ")})`),
    gap && hanging(style, `  ${style.yellow("gap:")} `, gap),
  );
}

function claimView(claim: Claim, style: Style): string {
  const { id, inference, retraction } = claim;
  const confidence = statedConfidence(claim);
  const notes = [
    ...questionsOf(claim),
    confidence && `${confidence} confidence`,
    inference && "inference",
  ];
  return lines(
    hanging(style, `${style.cyan(id)}  `, claim.statement),
    style.dim(`  ${notes.filter(Boolean).join(", ")}`),
    retraction && hanging(style, `  ${style.yellow("retracted:")} `, retraction),
    ...claim.citations.map(({ source_id, quote }) =>
      hanging(style, `  ${style.dim(source_id)} `, `“${quote}”`)
    ),
  );
}

function operationRow(operation: Operation & { running?: boolean }, style: Style): string[] {
  const { id, kind, status, running, problems, queries, urls } = operation;
  const state = running === undefined ? status : running ? "running" : "interrupted";
  const subjects = queries?.map(({ query }) => query) ?? urls ?? [];
  const detail = (problems.length > 0 ? problems : subjects).join("; ");
  return [style.cyan(id), kind, stateWord(style, state), minuteOf(operation.started_at), detail];
}
