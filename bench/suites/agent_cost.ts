import { join } from "node:path";
import { AGENT_PAGE_BYTES, createContext } from "../../src/settings/context.ts";
import { type Area, AREA_NAMES, findTool, loadTools } from "../../src/tools/catalogue.ts";
import { listTools } from "../../src/tools/definition/listing.ts";
import { callTool } from "../../src/tools/definition/tool.ts";
import { type BenchOptions, type Figure, isolated } from "../measure.ts";

const DEMO_CANVAS = join(import.meta.dirname!, "../../demo/canvas");

/** What an agent pays, in characters: for the tool list, and for typical results. */
export default async function* agentCost({ scratch }: BenchOptions): AsyncGenerator<Figure> {
  const listing = async (areas: Area[]): Promise<object> => ({
    tools: listTools(await loadTools(areas)),
  });
  yield { name: "`tools/list`", ...size(await listing(AREA_NAMES)), atMost: 30_000 };
  const unpaid = AREA_NAMES.filter((area) => area !== "services");
  yield { name: "`tools/list` in a host, with paid services off", ...size(await listing(unpaid)) };
  for (const area of AREA_NAMES) {
    const atMost = area === "library" ? 7_000 : undefined;
    yield {
      name: `\`tools/list\` with \`--tools ${area}\``,
      ...size(await listing([area])),
      atMost,
    };
  }

  const context = {
    ...createContext((name) => isolated(scratch)[name]),
    pageBytes: AGENT_PAGE_BYTES,
  };
  await using _resources = context.resources;
  const questions = [{ id: "q", question: "What do they say?" }];
  const calls: [tool: string, args: object, detail: string][] = [
    [
      "sync_package",
      { package_path: DEMO_CANVAS, source_id: "demo", mode: "snapshot" },
      "the demo canvas",
    ],
    ["library_overview", {}, "the demo canvas"],
    ["search_bookmarks", {}, "20 rows"],
    ["get_context", { group_id: "Sourdough" }, "one group"],
    ["research_readiness", { offline: true }, "default providers"],
    [
      "research_start",
      { brief: "Read them all.", questions, source_ids: ["demo"] },
      "the demo canvas",
    ],
  ];
  for (const [name, args, detail] of calls) {
    yield {
      name: `\`${name}\``,
      ...size(await callTool(await findTool(name), args, context)),
      detail,
    };
  }
}

function size(result: object): Pick<Figure, "value" | "unit"> {
  return { value: JSON.stringify(result).length, unit: " characters" };
}
