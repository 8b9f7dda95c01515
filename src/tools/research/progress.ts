/** The tools that show where a task stands. */
import * as z from "zod";
import { UserError } from "../../base/errors.ts";
import { argument, say } from "../../base/message.ts";
import { paging } from "../../base/schema.ts";
import { COVERAGE_FILTERS, SECTIONS } from "../../research/task/fields.ts";
import { defineTool } from "../definition/tool.ts";
import { inventoryIds, researchId } from "./arguments.ts";
import { fitRecords, fitStatus } from "./fit.ts";
import { open } from "./open.ts";

const CHECKING_COVERAGE = "Checking what is read and reviewed";

export const researchStatusTool = defineTool({
  name: "research_status",
  title: "Show tasks",
  description: "All tasks, one task's overview, or a section of it.",
  effects: { changes: "nothing" },
  heavy: true,
  input: z.strictObject({
    research_id: researchId.optional(),
    section: z.enum(SECTIONS).optional().meta({ help: "The records to list in full" }),
    ...paging(100, 20),
  }),
  async run({ research_id, section, ...page }, context) {
    if (research_id === undefined) {
      if (section) {
        throw new UserError(
          say`section needs a ${argument("research_id")}. Without both, tasks are listed.`,
        );
      }
      const { taskPage } = await import("../../research/status/task_list.ts");
      return taskPage(context, page);
    }
    using task = await open(context, research_id);
    if (section) {
      const { sectionPage } = await import("../../research/status/sections.ts");
      return sectionPage(task, { section, ...page });
    }
    const { overview } = await import("../../research/status/overview.ts");
    context.progress(CHECKING_COVERAGE);
    return overview(context, task);
  },
  fit: fitStatus,
});

export const researchInventoryTool = defineTool({
  name: "research_inventory",
  title: "List the inventory",
  description: "Each URL with its bookmarks.",
  effects: { changes: "nothing" },
  input: z.strictObject({
    research_id: researchId,
    inventory_ids: inventoryIds(1, 100).optional().meta({ help: "Only these entries" }),
    ...paging(100, 100),
  }),
  async run({ research_id, ...request }, context) {
    const { inventoryPage } = await import("../../research/status/sections.ts");
    using task = await open(context, research_id);
    return inventoryPage(task, request);
  },
  fit: fitRecords,
});

export const researchCoverageTool = defineTool({
  name: "research_coverage",
  title: "Show coverage",
  description: "What is reviewed, and what blocks completion.",
  effects: { changes: "nothing" },
  heavy: true,
  input: z.strictObject({
    research_id: researchId,
    filter: z.enum(COVERAGE_FILTERS).default("all").meta({ help: "Which entries to list" }),
    ...paging(100, 100),
  }),
  async run({ research_id, ...request }, context) {
    const { coveragePage } = await import("../../research/checks/coverage.ts");
    using task = await open(context, research_id);
    context.progress(CHECKING_COVERAGE);
    return coveragePage(task, request);
  },
  fit: fitRecords,
});
