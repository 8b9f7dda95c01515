import { UserError } from "../base/errors.ts";
import { suggestion } from "../base/text/suggest.ts";
import type { Tool } from "./definition/tool.ts";

/** An area's tools are loaded only when they are needed, so that a command starts quickly. */
const AREAS = {
  library: () => [
    import("./library/sources.ts"),
    import("./library/queries.ts"),
    import("./library/context.ts"),
    import("./passages.ts"),
  ],
  export: () => [import("./export.ts")],
  web: () => [import("./web.ts"), import("./pages.ts"), import("./save.ts")],
  settings: () => [import("./settings.ts")],
  research: () => [import("./research/planning.ts"), import("./research/tasks.ts")],
  services: () => [import("./services.ts")],
  wiki: () => [import("./wiki.ts"), import("./evaluation.ts")],
} satisfies Record<string, () => Promise<{ tools: Tool[] }>[]>;

export type Area = keyof typeof AREAS;
export const AREA_NAMES = Object.keys(AREAS) as Area[];

export async function loadTools(areas: Area[] = AREA_NAMES): Promise<Tool[]> {
  const modules = await Promise.all(
    areas.flatMap((area): Promise<{ tools: Tool[] }>[] => AREAS[area]()),
  );
  return modules.flatMap((module) => module.tools);
}

export async function findTool(name: string): Promise<Tool> {
  for (const area of AREA_NAMES) {
    const tool = (await loadTools([area])).find((tool) => tool.name === name);
    if (tool) return tool;
  }
  const names = (await loadTools()).map((tool) => tool.name);
  throw new UserError(
    `There is no tool "${name}".${suggestion(name, names)} \`bookmark-research tools\` lists them.`,
  );
}
