import { callTool } from "../../src/tools/definition/tool.ts";
import { readArchiveTool, searchArchiveTool } from "../../src/tools/pages.ts";
import * as tools from "../../src/tools/web.ts";
import { Sandbox } from "../support/sandbox.ts";
import { startStandIns } from "../support/standins/mod.ts";

export const PROVIDERS = ["exa", "parallel", "tavily", "jina", "deepseek"];
export const KITES = "https://kites.example/guide";
export const BEES = "https://bees.example/hives";
export const FERNS = "https://ferns.example/";

export const KEYS = Object.fromEntries(
  PROVIDERS.map((name) => [`${name.toUpperCase()}_API_KEY`, `planted-${name}-7f3a9c`]),
);

/** Stand-ins, a sandbox that knows no other provider, and the web tools in this process. */
export async function setUp({ env = {}, settings } = {}) {
  const web = await startStandIns();
  const box = new Sandbox({ ...web.env, ...env });
  if (settings) box.write("home/.config/bookmark-research/settings.json", settings);
  let time = Date.parse("2026-03-01T12:00:00Z");
  const context = box.context({ now: () => new Date(time) });
  return {
    web,
    box,
    context,
    wait: (seconds) => void (time += seconds * 1000),
    providers: (args = {}) => callTool(tools.searchProvidersTool, args, context),
    search: (targets, args) =>
      callTool(tools.withTimeout(tools.searchWebTool), { targets, ...args }, context),
    fetch: (urls, args) => callTool(tools.fetchWebTool, { urls, ...args }, context),
    find: (query, args) => callTool(searchArchiveTool, { query, ...args }, context),
    read: (sha256, args) => callTool(readArchiveTool, { sha256, ...args }, context),
    /** The one batch of one query to one provider. */
    async ask(provider, args) {
      return (await this.search(["kites"], { providers: [provider], ...args })).batches[0];
    },
    async [Symbol.asyncDispose]() {
      await box[Symbol.asyncDispose]();
      await web[Symbol.asyncDispose]();
    },
  };
}

export const pluck = (rows, field) => rows.map((row) => row[field]);

/** Every file below a folder. */
export function filesIn(directory) {
  return [...Deno.readDirSync(directory)].flatMap(({ name, isDirectory }) =>
    isDirectory ? filesIn(`${directory}/${name}`) : [`${directory}/${name}`]
  );
}
