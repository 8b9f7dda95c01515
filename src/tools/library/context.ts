import * as z from "zod";
import { text } from "../../base/schema.ts";
import { defineTool, type Tool } from "../definition/tool.ts";
import { group_id, refresh, section } from "./arguments.ts";

export const getContextTool = defineTool({
  name: "get_context",
  title: "Canvas context",
  description:
    "The cards, descriptions, groups, text cards and arrows around an item, section or " +
    "group; with none, the whole canvas. Lists no bookmarks.",
  effects: { changes: "nothing" },
  input: z.strictObject({
    source_id: text(512).optional().meta({ help: "The source; needed when there are several" }),
    section,
    group_id,
    item_id: text(512).optional().meta({ help: "The ID of a bookmark or a folder" }),
    refresh,
    offset: z.int().min(0).default(0).meta({ help: "Where the page starts" }),
  }),
  run: async (args, context) =>
    (await import("../../library/context.ts")).getContext(context, args),
  paged: ["items", "sections", "groups", "nodes", "memberships", "edges", "related_nodes"],
});

export const tools: Tool[] = [getContextTool];
