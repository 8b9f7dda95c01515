import * as z from "zod";
import { text } from "../../base/schema.ts";
import { HOST_CHOICES } from "../../services/routing/hosts.ts";
import { DEPTHS, providerList, SERVICES } from "../../settings/schema.ts";
import { defineTool, type Tool } from "../definition/tool.ts";

const names = z.array(text(300)).max(1000).optional();
const host = z.enum(HOST_CHOICES).meta({ help: "The agent's host" });
const observedTools = names.meta({ help: "A tool that the agent sees in its host" });
const flag = (help: string): z.ZodOptional<z.ZodBoolean> => z.boolean().optional().meta({ help });

export const researchReadinessTool = defineTool({
  name: "research_readiness",
  title: "Check providers",
  description: "Call before each new web question: which providers and services work. Cached.",
  effects: { changes: "nothing", network: "optional" },
  input: z.strictObject({
    providers: providerList.optional().meta({ help: "Check only these; by default all in use" }),
    service: z.enum(SERVICES).optional().meta({ help: "Check only this research service" }),
    refresh: flag("Check again, whatever is cached"),
    offline: flag("Use local facts and the cache only"),
    test_retrieval: flag("Search and read once through each provider; spends quota").describe(
      "Spends quota",
    ),
    host: host.optional(),
    observed_tools: observedTools,
  }).refine(
    ({ offline, refresh, test_retrieval }) => !(offline && (refresh || test_retrieval)),
    { path: ["offline"], message: "cannot go with refresh or test_retrieval" },
  ),
  async run(args, context) {
    const { checkReadiness } = await import("../../services/readiness/readiness.ts");
    return await checkReadiness(context, args);
  },
});

export const researchRouteTool = defineTool({
  name: "research_route",
  title: "Choose a route",
  description: "Recommend how to run a research job, from what your host offers. Starts nothing.",
  effects: { changes: "nothing" },
  input: z.strictObject({
    depth: z.enum(DEPTHS).optional().meta({ help: "By default research.depth" }),
    host: host.default("unknown").meta({ help: "The agent's host" }),
    task_shape: z.enum(["lookup", "investigation", "batch_research"]).default("investigation")
      .meta({ help: "Decides the depth when that is auto" }),
    observed_tools: observedTools,
    available_commands: names.meta({ help: "A slash command that the host offers" }),
    installed_extensions: names.meta({ help: "An extension; alone it enables nothing" }),
    failed_routes: names.meta({ help: "A route_id that is known to have failed" }),
    provider: z.enum(SERVICES).optional().meta({ help: "Use this research service or nothing" }),
  }),
  async run(args, context) {
    const { chooseRoute } = await import("../../services/routing/route.ts");
    return chooseRoute(context, args);
  },
});

export const tools: Tool[] = [researchReadinessTool, researchRouteTool];
