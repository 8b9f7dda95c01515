import { UsageError } from "../../base/errors.ts";
import { exists } from "../../base/storage/files.ts";
import {
  researchFetchTool,
  researchImportEvidenceTool,
  researchRecordTool,
  researchSearchTool,
  researchSourceTool,
} from "../../tools/research/evidence.ts";
import {
  researchCoverageTool,
  researchInventoryTool,
  researchStatusTool,
} from "../../tools/research/progress.ts";
import {
  researchFinishTool,
  researchStartTool,
  researchUpdateTool,
  researchVerifyTool,
} from "../../tools/research/tasks.ts";
import type { Command, Parameter, Values } from "../command/command.ts";
import { inputFlag } from "../command/input.ts";
import type { List } from "../command/list_rows.ts";
import { toolCommand } from "../command/tool_command.ts";
import { coverageView, finishView, verifyView } from "../views/research/coverage.ts";
import {
  fetchView,
  importView,
  inventoryView,
  recordView,
  searchView,
  sourceView,
} from "../views/research/evidence.ts";
import { startView, statusView } from "../views/research/tasks.ts";
import { updateView } from "../views/research/update.ts";

const TASK = { ID: "research_id" } as const;
const PAGING = { offset: "offset", limit: "limit" } as const;
const EXAMPLE_ID = "r-5f0c2a9e71d3b846";
const OPERATION = { "operation-id": "operation_id", "question-id": "question_id" } as const;

const INVENTORY_ROWS: List = {
  rows: "items",
  urls: ({ original_url }: { original_url: string }) => [original_url],
};

/** The flags of `find` that choose bookmarks, by their field in `select`. */
const SELECTORS = {
  section: textFlag("section", "Only this card's bookmarks"),
  group_id: textFlag("group", "Only this group's bookmarks"),
  folder_id: textFlag(
    "folder",
    "Only the bookmarks under this folder: its ID, or the end of its path",
  ),
  tags: textFlag("tag", "Only bookmarks with this tag", "array"),
  site: textFlag("site", "Only this site's bookmarks"),
};

function textFlag(name: string, help: string, type: "string" | "array" = "string"): Parameter {
  return { name, schema: { type, help } };
}

/** For arguments that either a flag or `--input` must give. */
function requiring(args: Values, flags: Record<string, string>): Values {
  const absent = Object.keys(flags).filter((flag) => args[flags[flag]!] === undefined);
  if (absent.length === 0) return args;
  throw new UsageError(`--${absent.join(" and --")} ${absent.length > 1 ? "are" : "is"} missing.`);
}

function startArguments(args: Values, values: Values): Values {
  const questions = (values.question as string[] | undefined)
    ?.map((question, at) => ({ id: `q${at + 1}`, question }));
  const select = Object.entries(SELECTORS).filter(([, { name }]) => name in values)
    .map(([field, { name }]) => [field, values[name]]);
  const request = {
    ...args,
    ...questions && { questions },
    ...select.length > 0 && { select: Object.fromEntries(select) },
  };
  return values.input ? request : requiring(request, { brief: "brief", question: "questions" });
}

export const commands: Command[] = [
  toolCommand({
    name: "research start",
    tool: researchStartTool,
    summary: "Start a task on bookmarks, or on a list of URLs",
    example: 'research start --brief "Keep a starter" --question "How often?" --group Sourdough',
    flags: { brief: "brief", source: "source_ids", url: "urls" },
    extra: {
      flags: [
        textFlag("question", "What the report must answer; the IDs are q1, q2 and so on", "array"),
        ...Object.values(SELECTORS),
      ],
    },
    input: true,
    prepare: startArguments,
    view: startView,
  }),
  toolCommand({
    name: "research status",
    tool: researchStatusTool,
    summary: "List the tasks, or show where one stands",
    example: "research status",
    positionals: { "[ID]": "research_id" },
    flags: { section: "section", ...PAGING },
    view: statusView,
    list: { rows: ["tasks", "items"] },
  }),
  toolCommand({
    name: "research search",
    tool: researchSearchTool,
    summary: "Search the web for a task's questions",
    example: `research search ${EXAMPLE_ID} --input queries.json`,
    positionals: TASK,
    extra: { flags: [inputFlag("JSON: {operation_id, queries: [{question_id, query}]}")] },
    view: searchView,
  }),
  toolCommand({
    name: "research fetch",
    tool: researchFetchTool,
    summary: "Read pages and save them as evidence",
    example: `research fetch ${EXAMPLE_ID} --operation-id read-1 --question-id q1 --next 8`,
    positionals: TASK,
    flags: {
      ...OPERATION,
      url: "urls",
      next: "next",
      retry: "retry",
      provider: "provider",
      "max-age-days": "max_age_days",
      find: "find",
    },
    input: true,
    prepare(args, { input }) {
      if (input) return args;
      if (!args.urls === !args.next) throw new UsageError("Give exactly one of --url and --next.");
      return requiring(args, OPERATION);
    },
    view: fetchView,
  }),
  toolCommand({
    name: "research import-evidence",
    tool: researchImportEvidenceTool,
    summary: "Save text that you obtained yourself",
    example: `research import-evidence ${EXAMPLE_ID} --input page.json`,
    positionals: TASK,
    extra: {
      flags: [
        inputFlag('JSON: {operation_id, question_id, url, text, provenance: {kind: "page"}}'),
      ],
    },
    view: importView,
  }),
  toolCommand({
    name: "research record",
    tool: researchRecordTool,
    summary: "Record pages, screenings and answers",
    example: `research record ${EXAMPLE_ID} --input claim.json`,
    positionals: TASK,
    extra: {
      flags: [
        inputFlag(
          "JSON: one record, or {batch_id, entries: [...]}. To see the fields of a kind, send " +
            'only that, as in {"kind": "page"}',
        ),
      ],
    },
    prepare: ({ research_id, ...given }) => ({
      research_id,
      ..."kind" in given ? { entry: given } : given,
    }),
    view: recordView,
  }),
  toolCommand({
    name: "research source",
    tool: researchSourceTool,
    summary: "Read a source's saved text",
    example: `research source ${EXAMPLE_ID} s1`,
    positionals: { ...TASK, "[SOURCE_ID]": "source_id" },
    flags: { url: "url", find: "find", ...PAGING },
    view: sourceView,
  }),
  toolCommand({
    name: "research inventory",
    tool: researchInventoryTool,
    summary: "List a task's URLs and their bookmarks",
    example: `research inventory ${EXAMPLE_ID}`,
    positionals: TASK,
    flags: { "inventory-id": "inventory_ids", ...PAGING },
    view: inventoryView,
    list: INVENTORY_ROWS,
  }),
  toolCommand({
    name: "research coverage",
    tool: researchCoverageTool,
    summary: "Show what is read and reviewed, and what is left",
    example: `research coverage ${EXAMPLE_ID} --filter unreviewed`,
    positionals: TASK,
    flags: { filter: "filter", ...PAGING },
    view: coverageView,
    list: INVENTORY_ROWS,
  }),
  toolCommand({
    name: "research finish",
    tool: researchFinishTool,
    summary: "Close a task and write its reports",
    example: `research finish ${EXAMPLE_ID} --summary "Feed it weekly."`,
    positionals: TASK,
    flags: { summary: "summary", status: "status", limitation: "limitations" },
    input: true,
    prepare: (args) => requiring(args, { summary: "summary" }),
    view: finishView,
  }),
  toolCommand({
    name: "research verify",
    tool: researchVerifyTool,
    summary: "Check every saved text and every quote",
    example: `research verify ${EXAMPLE_ID}`,
    extra: {
      positionals: [{
        ...textFlag("ID_OR_FOLDER", "A task's ID, or its folder, such as a copy"),
        required: true,
      }],
    },
    prepare(_args, values) {
      const name = values.ID_OR_FOLDER as string;
      // A copied folder has the task's ID as its name. It must be checked itself, and not its
      // original.
      return /^r-\w+$/.test(name) && !exists(name) ? { research_id: name } : { directory: name };
    },
    view: verifyView,
  }),
  toolCommand({
    name: "research update",
    tool: researchUpdateTool,
    summary: "Start a task's successor, with only the news left to do",
    example: `research update ${EXAMPLE_ID}`,
    positionals: TASK,
    view: updateView,
  }),
];
