import { UsageError, UserError } from "../../base/errors.ts";
import { formatJson } from "../../base/storage/json.ts";
import { AGENT_PAGE_BYTES } from "../../settings/context.ts";
import { type Area, AREA_NAMES, findTool, loadTools } from "../../tools/catalogue.ts";
import { jsonSchemaOf, listTool } from "../../tools/definition/listing.ts";
import { callTool } from "../../tools/definition/tool.ts";
import { type Command, type Parameter, switchFlag } from "../command/command.ts";
import { INPUT_FLAG, readInputObject } from "../command/input.ts";
import { keepOnly } from "../command/permissions.ts";
import { toolsView } from "../views/tools.ts";

const TOOL: Parameter = { name: "TOOL", schema: { type: "string", help: "A tool's MCP name" } };

const FOR_A_PERSON = "Waiting for an MCP client on standard input; Ctrl-C stops.\n" +
  "An agent's host starts this by itself, after `install` or `mcp-config`.";

const HOW_TO_GIVE_INPUT = "The tool got no arguments: give --input FILE, or --input - for a pipe.";

const serveCommand: Command = {
  name: "serve",
  summary: "Run the MCP server on standard input and output",
  example: "serve --tools library,research --offline",
  needs: ["net"],
  speaksProtocol: true,
  syntax: () => ({
    flags: [
      {
        name: "tools",
        schema: { type: "string", title: "AREA,…", help: `List only: ${AREA_NAMES.join(", ")}` },
      },
      switchFlag("offline", "Give up the network and the tools that need it"),
    ],
  }),
  async run(values, context, terminal) {
    if (values.offline) keepOnly([]);
    const tools = (await loadTools(parseAreas(values.tools)))
      .filter(({ effects }) => !values.offline || effects.network !== "needed");
    const { serve } = await import("../../mcp/server.ts");
    const { watchSources } = await import("../../library/live/watch.ts");
    if (Deno.stdin.isTerminal()) terminal.tell(FOR_A_PERSON);
    watchSources(context);
    await serve(tools, { ...context, offline: values.offline === true });
    return 0;
  },
};

function parseAreas(list: unknown): Area[] {
  if (typeof list !== "string") return AREA_NAMES;
  const named = list.split(",").map((name) => name.trim());
  const unknown = named.find((name) => !AREA_NAMES.includes(name as Area));
  if (unknown === undefined) return AREA_NAMES.filter((area) => named.includes(area));
  throw new UsageError(`--tools takes ${AREA_NAMES.join(", ")}; "${unknown}" is none of them.`);
}

const callCommand: Command = {
  name: "call",
  summary: "Call any tool by its MCP name",
  example: "call get_settings",
  needs: ["net"],
  speaksOfTools: true,
  syntax: () => ({ positionals: [{ ...TOOL, required: true }], flags: [INPUT_FLAG] }),
  async run(values, context, terminal) {
    const tool = await findTool(values.TOOL as string);
    if (!tool.effects.network) keepOnly([]);
    const args = await readInputObject(values.input);
    const result = await callTool(tool, args, { ...context, pageBytes: AGENT_PAGE_BYTES }).catch(
      (error) => {
        const lacksInput = values.input === undefined && Object.keys(tool.input.shape).length > 0;
        if (lacksInput && error instanceof UserError) error.message += ` ${HOW_TO_GIVE_INPUT}`;
        throw error;
      },
    );
    terminal.show(result);
    return tool.failed?.(result) ? 1 : 0;
  },
};

const toolsCommand: Command = {
  name: "tools",
  summary: "List the tools, or show one tool's schema",
  example: "tools search_bookmarks",
  speaksOfTools: true,
  syntax: () => ({ positionals: [TOOL] }),
  async run(values, _context, terminal) {
    if (typeof values.TOOL === "string") {
      const tool = await findTool(values.TOOL);
      const whole = { ...listTool(tool), inputSchema: jsonSchemaOf(tool.input) };
      terminal.show(whole, (shown) => formatJson(shown).trimEnd());
      return 0;
    }
    const tools = (await loadTools()).map(({ name, description }) => ({ name, description }));
    terminal.show({ tools }, toolsView);
    return 0;
  },
};

export const commands: Command[] = [serveCommand, callCommand, toolsCommand];
