import type { Context } from "../../src/settings/context.ts";
import { findTool } from "../../src/tools/catalogue.ts";
import { callTool } from "../../src/tools/definition/tool.ts";

/** Calls a tool by any route, and gives its result. It throws only if the call was refused. */
export type Call = (tool: string, args: object) => Promise<object>;

/** Calls tools by name in this process, as the MCP client's `call` does in another. */
export function callerFor(context: Context): Call {
  return async (tool, args) =>
    JSON.parse(JSON.stringify(await callTool(await findTool(tool), args, context)));
}
