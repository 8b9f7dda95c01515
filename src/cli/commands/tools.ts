import { orRefusal, UsageError, UserError } from "../../base/errors.ts";
import { formatJson } from "../../base/storage/json.ts";
import { AGENT_PAGE_BYTES, type Context } from "../../settings/context.ts";
import { type Area, AREA_NAMES, findTool, loadTools } from "../../tools/catalogue.ts";
import { jsonSchemaOf, listTool } from "../../tools/definition/listing.ts";
import { callTool, type Tool } from "../../tools/definition/tool.ts";
import { type Command, type Parameter, switchFlag } from "../command/command.ts";
import { INPUT_FLAG, readInputObject } from "../command/input.ts";
import { listFlags, showList } from "../command/list.ts";
import type { List } from "../command/list_rows.ts";
import { needsOf } from "../command/permissions.ts";
import { toolsView } from "../views/tools.ts";

const TOOL: Parameter = { name: "TOOL", schema: { type: "string", help: "A tool's MCP name" } };

/** The official client, and the hosts built on it, give up on a call after 60 s. */
const TIME_LIMIT_SECONDS = 50;

const FOR_A_PERSON = "Waiting for an MCP client on standard input; Ctrl-C stops.\n" +
  "An agent's host starts this by itself, after `install` or `mcp-config`.";

const HOW_TO_GIVE_INPUT = "The tool got no arguments: give --input FILE, or --input - for a pipe.";

const serveCommand: Command = {
  name: "serve",
  summary: "Run the MCP server on standard input and output",
  example: "serve --tools library,research --offline",
  needs: ({ offline }) => offline ? [] : ["providers", "sites"],
  speaksProtocol: true,
  syntax: () => ({
    flags: [
      {
        name: "tools",
        schema: { type: "string", title: "AREA,…", help: `List only: ${AREA_NAMES.join(", ")}` },
      },
      switchFlag("offline", "Give up the network and the tools that need it"),
      switchFlag("only-enabled", "List the paid service tools only while they are enabled"),
      {
        name: "time-limit",
        schema: {
          type: "integer",
          title: "SECONDS",
          minimum: 1,
          maximum: 3600,
          default: TIME_LIMIT_SECONDS,
          help: "Answer every call within this time",
        },
      },
    ],
  }),
  async run(values, context, terminal) {
    const limitSeconds = values["time-limit"] as number | undefined ?? TIME_LIMIT_SECONDS;
    const tools = (await loadTools(parseAreas(values.tools)))
      .filter(({ effects }) => !values.offline || effects.network !== "needed");
    const { serve } = await import("../../mcp/server.ts");
    const { watchSources } = await import("../../library/live/watch.ts");
    if (Deno.stdin.isTerminal()) terminal.tell(FOR_A_PERSON);
    watchSources(context);
    const listed = values["only-enabled"] ? await enabledTools(tools, context) : undefined;
    await serve({ ...context, offline: values.offline === true }, { tools, listed, limitSeconds });
    return 0;
  },
};

/** Gives a function for the tools worth listing, which reads the settings anew each time. */
async function enabledTools(tools: Tool[], context: Context): Promise<() => Tool[]> {
  const { loadSettings } = await import("../../settings/settings.ts");
  const paid = await loadTools(["services"]);
  return () => {
    // Broken settings must not hide the other tools, whose errors say how to mend them.
    const settings = orRefusal(() => loadSettings(context));
    const enabled = !(settings instanceof UserError) && settings.professional_research.enabled;
    return enabled ? tools : tools.filter((tool) => !paid.includes(tool));
  };
}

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
  needs: async ({ TOOL }) => needsOf((await findTool(TOOL as string)).effects),
  speaksOfTools: true,
  syntax: () => ({ positionals: [{ ...TOOL, required: true }], flags: [INPUT_FLAG] }),
  async run(values, context, terminal) {
    const tool = await findTool(values.TOOL as string);
    const args = await readInputObject(values.input);
    const result = await callTool(tool, args, { ...context, pageBytes: AGENT_PAGE_BYTES }).catch(
      (error) => {
        const lacksInput = values.input === undefined && Object.keys(tool.input.shape).length > 0;
        throw lacksInput && error instanceof UserError
          ? error.followedBy(HOW_TO_GIVE_INPUT)
          : error;
      },
    );
    terminal.show(result);
    return tool.failed?.(result) ? 1 : 0;
  },
};

const TOOL_ROWS: List = { rows: "tools" };

const toolsCommand: Command = {
  name: "tools",
  summary: "List the tools, or show one tool's schema",
  example: "tools search_bookmarks",
  speaksOfTools: true,
  syntax: () => ({ positionals: [TOOL], flags: listFlags(TOOL_ROWS) }),
  async run(values, context, terminal) {
    const showing = { list: TOOL_ROWS, isSized: true };
    if (typeof values.TOOL === "string") {
      const tool = await findTool(values.TOOL);
      const whole = { ...listTool(tool), inputSchema: jsonSchemaOf(tool.input) };
      await showList(context, terminal, whole, {
        ...showing,
        view: (shown) => formatJson(shown).trimEnd(),
      });
      return 0;
    }
    const tools = (await loadTools()).map(({ name, description }) => ({ name, description }));
    await showList(context, terminal, { tools }, { ...showing, view: toolsView });
    return 0;
  },
};

export const commands: Command[] = [serveCommand, callCommand, toolsCommand];
