import {
  wikiGetTool,
  wikiLintTool,
  wikiListTool,
  wikiSearchTool,
  wikiWriteTool,
} from "../../tools/wiki.ts";
import type { Command, Parameter } from "../command/command.ts";
import { inputFlag } from "../command/input.ts";
import { toolCommand } from "../command/tool_command.ts";
import { lintView, listView, pageView, searchView, writtenView } from "../views/wiki.ts";

/** A person's page is longer than an agent's, whose context costs tokens. */
const SCREENFUL: Parameter = {
  name: "limit",
  schema: { type: "integer", minimum: 1, maximum: 100, default: 20, help: "Size of the page" },
};

const PAGE_SHAPE = 'JSON: {change_note, page: {title, kind: "topic", sections: [{heading, text, ' +
  'claims: [{research_id, claim_id}]}], links: [], review: {method: "human", reviewer, note}}}';

export const commands: Command[] = [
  toolCommand({
    name: "wiki write",
    tool: wikiWriteTool,
    summary: "Write a page from reviewed claims",
    example: "wiki write job-queues --input page.json",
    positionals: { PAGE_ID: "page_id" },
    flags: { "expected-revision": "expected_revision", "change-note": "change_note" },
    extra: { flags: [inputFlag(PAGE_SHAPE)] },
    view: writtenView,
  }),
  toolCommand({
    name: "wiki get",
    tool: wikiGetTool,
    summary: "Read a page, and see whether its evidence still holds",
    example: "wiki get job-queues",
    positionals: { PAGE_ID: "page_id" },
    flags: { revision: "revision" },
    view: pageView,
  }),
  toolCommand({
    name: "wiki list",
    tool: wikiListTool,
    summary: "List the pages",
    example: "wiki list",
    flags: { offset: "offset", limit: "limit" },
    view: listView,
    list: { rows: "pages" },
  }),
  toolCommand({
    name: "wiki search",
    tool: wikiSearchTool,
    summary: "Find the pages that hold every term",
    example: "wiki search power cut",
    flags: { offset: "offset" },
    extra: {
      positionals: [{
        name: "QUERY",
        required: true,
        schema: { type: "array", help: "Terms that must all occur, in any case" },
      }],
      flags: [SCREENFUL],
    },
    prepare: (args, { QUERY, limit = SCREENFUL.schema.default }) => (
      { ...args, query: (QUERY as string[]).join(" "), limit }
    ),
    view: searchView,
    list: { rows: "results" },
  }),
  toolCommand({
    name: "wiki lint",
    // A script expects a linter to fail on errors. To an agent they are findings, not a failed call.
    tool: { ...wikiLintTool, failed: ({ status }) => status === "error" },
    summary: "Check every page's evidence, links and history",
    example: "wiki lint",
    positionals: { "[PAGE_ID]": "page_id" },
    flags: { "page-id": "page_id" },
    view: lintView,
  }),
];
