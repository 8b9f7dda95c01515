import assert from "node:assert/strict";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { program } from "./program.ts";

export async function connect(box, serveFlags, clientOptions) {
  const transport = new StdioClientTransport({
    command: program.command,
    args: [...program.args, "serve", ...serveFlags],
    cwd: box.root,
    env: box.env,
  });
  const client = new Client({ name: "tests", version: "1" }, clientOptions);
  await client.connect(transport);

  async function attempt(name, args = {}, options = {}) {
    const reply = await client.callTool({ name, arguments: args }, options);
    return { isError: reply.isError === true, result: JSON.parse(reply.content[0].text) };
  }

  return {
    client,
    pid: transport.pid,
    attempt,
    /** The result of a call that must succeed. */
    async call(name, args, options) {
      const { isError, result } = await attempt(name, args, options);
      assert(!isError, `${name} failed: ${JSON.stringify(result)}`);
      return result;
    },
    /** The message of a call that must be refused. */
    async error(name, args) {
      const { isError, result } = await attempt(name, args);
      assert(isError, `${name} succeeded: ${JSON.stringify(result)}`);
      return result.error;
    },
    [Symbol.asyncDispose]: () => client.close(),
  };
}
