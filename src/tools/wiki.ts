import * as z from "zod";
import { fitRows } from "../base/results/fit.ts";
import { identifier, integer, paging, text } from "../base/schema.ts";
import { defineTool, type Tool } from "./definition/tool.ts";

const pageId = z.string().refine(
  (id) => /^[a-z0-9][a-z0-9-]{0,79}$/.test(id),
  "must be 1 to 80 lower-case letters, digits and '-', and not start with '-'",
).meta({ help: "The page's ID, such as vector-search" });

const line = text(300).refine((value) => !/[\n\r\u2028\u2029]/.test(value), "must be one line");

/** For results that are cut only to fit an agent's page, and so take no `limit`. */
const { offset } = paging(1, 1);

const areDistinct = (keys: string[]): boolean => new Set(keys).size === keys.length;

const claims = z.array(z.strictObject({ research_id: identifier(), claim_id: identifier() }))
  .min(1).max(12)
  .refine(
    (claims) => areDistinct(claims.map((claim) => `${claim.research_id}/${claim.claim_id}`)),
    "must not hold repeats",
  );

const page = z.strictObject({
  title: line,
  kind: z.enum(["topic", "entity"]),
  sections: z.array(z.strictObject({ heading: line, text: text(12_000), claims })).min(1).max(16),
  links: z.array(z.strictObject({ page_id: pageId, relation: text(500) })).max(32)
    .refine(
      (links) => areDistinct(links.map((link) => link.page_id)),
      "must not name a page twice",
    ),
  review: z.strictObject({
    method: z.enum(["human", "model"]),
    reviewer: line,
    note: text(4000),
  }),
});

export const wikiWriteTool = defineTool({
  name: "wiki_write",
  title: "Write a Wiki page",
  description: "Save a revision in plain text, from live claims whose sources are all accepted.",
  effects: { changes: "adds", repeatable: true },
  input: z.strictObject({
    page_id: pageId.describe("Like vector-search"),
    page: page.meta({ help: "The whole page: title, kind, sections, links and review" }),
    change_note: text(4000).meta({ help: "What changed, and why" }),
    expected_revision: integer(0, 1_000_000).default(0).describe("The current one; 0 if new")
      .meta({ help: "The revision that this one replaces; 0 for a new page" }),
  }),
  run: async (args, context) => (await import("../wiki/write.ts")).writePage(context, args),
});

export const wikiGetTool = defineTool({
  name: "wiki_get",
  title: "Read a Wiki page",
  description: "A page, its quotes, and whether they still hold.",
  effects: { changes: "nothing" },
  input: z.strictObject({
    page_id: pageId,
    revision: integer(1, 1_000_000).optional().meta({ help: "An earlier revision" }),
    offset,
  }),
  run: async (args, context) => (await import("../wiki/read.ts")).getPage(context, args),
  async fit(result, room) {
    const { PARTIAL_PAGE_NOTE } = await import("../wiki/read.ts");
    const lists = ["validation.issues", "page.sections", "page.links", "evidence"];
    return fitRows(
      { ...result, partial: PARTIAL_PAGE_NOTE },
      room,
      lists,
      result.artifacts.record_file,
    );
  },
});

export const wikiListTool = defineTool({
  name: "wiki_list",
  title: "List Wiki pages",
  description: "Pages by ID.",
  effects: { changes: "nothing" },
  input: z.strictObject(paging(100, 20)),
  run: async (args, context) => (await import("../wiki/read.ts")).listPages(context, args),
  paged: ["pages"],
});

export const wikiSearchTool = defineTool({
  name: "wiki_search",
  title: "Search the Wiki",
  description: "Pages holding every term, except stale ones.",
  effects: { changes: "nothing" },
  input: z.strictObject({
    query: text(2000).meta({ help: "Terms that must all occur, in any case" }),
    ...paging(100, 10),
  }),
  run: async ({ query, ...request }, context) =>
    (await import("../wiki/search.ts")).searchWiki(context, query, request),
  paged: ["results"],
});

export const wikiLintTool = defineTool({
  name: "wiki_lint",
  title: "Check the Wiki",
  description: "Check the evidence, links and history of one page or all.",
  effects: { changes: "nothing" },
  heavy: true,
  input: z.strictObject({
    page_id: pageId.optional().meta({ help: "Check only this page" }),
    offset,
  }),
  run: async (args, context) => (await import("../wiki/lint.ts")).lintWiki(context, args),
  paged: ["issues"],
});

export const tools: Tool[] = [
  wikiWriteTool,
  wikiGetTool,
  wikiListTool,
  wikiSearchTool,
  wikiLintTool,
];
