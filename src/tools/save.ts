import * as z from "zod";
import type { Sentence } from "../base/message.ts";
import { integer, text } from "../base/schema.ts";
import type { WantedPage } from "../finding/save/plan.ts";
import type { LibraryFilters } from "../finding/scope.ts";
import type { Context } from "../settings/context.ts";
import { defineTool, type Tool } from "./definition/tool.ts";
import { refresh } from "./library/arguments.ts";
import { FILTERS, TASK_OR_FILTERS } from "./library/filters.ts";

export const savePagesTool = defineTool({
  name: "save_pages",
  title: "Save pages",
  description: "Read and save each bookmarked or task page that has no text, and check its link. " +
    "Gives counts; repeat the call while `status` is running.",
  effects: { changes: "adds", network: "needed", readsSites: true },
  input: z.strictObject({
    research_id: text(64).optional().meta({ help: "Save this task's URLs, in place of filters" }),
    ...FILTERS,
    max_age_days: z.number().min(0).optional().describe("Read older texts again; 0 for all"),
    via: z.enum(["direct", "providers"]).default("direct")
      .meta({ help: "Ask the sites themselves, or the providers, which needs a limit" }),
    limit: integer(1, 100_000).optional().meta({ help: "Read at most this many pages" }),
    refresh,
  }).refine(...TASK_OR_FILTERS).refine(({ via, limit }) => via === "direct" || limit, {
    path: ["limit"],
    message: "must be given to read through providers, which may charge for each page",
  }),
  async run(args, context) {
    const { savePages } = await import("../finding/save/runs.ts");
    const { planSave } = await import("../finding/save/plan.ts");
    const { withAllTexts } = await import("../research/evidence_index.ts");
    const { pages, warnings } = await wantedPages(context, args);
    const report = await savePages(context, JSON.stringify(args), {
      ...args,
      plan: (context) => withAllTexts(context, (index) => planSave(context, index, pages, args)),
    });
    return { ...report, warnings };
  },
  failed: ({ status }) => status === "stopped",
});

async function wantedPages(
  context: Context,
  args: LibraryFilters & { research_id?: string },
): Promise<{ pages: WantedPage[]; warnings?: Sentence[] }> {
  if (args.research_id === undefined) {
    return (await import("../finding/scope.ts")).bookmarkedPages(context, args);
  }
  const { taskUrls } = await import("../research/evidence_index.ts");
  return { pages: taskUrls(context, args.research_id).map((url) => ({ url })) };
}

export const tools: Tool[] = [savePagesTool];
