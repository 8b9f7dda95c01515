import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { PROGRAM, run } from "./measure.ts";

export interface Server extends AsyncDisposable {
  pid: number;
  /** The result of a call that must succeed. */
  call(name: string, args: Record<string, unknown>): Promise<unknown>;
}

/** The bundled program as an MCP server, reached through the official client. */
export async function startServer(env: Record<string, string>): Promise<Server> {
  const [command, ...args] = [...PROGRAM, "serve"];
  const transport = new StdioClientTransport({ command: command!, args, env });
  const client = new Client({ name: "bench", version: "1" });
  await client.connect(transport);
  return {
    pid: transport.pid!,
    async call(name, args) {
      const reply = await client.callTool({ name, arguments: args });
      if (reply.isError) throw new Error(`${name}: ${JSON.stringify(reply.content)}`);
      return reply.structuredContent;
    },
    [Symbol.asyncDispose]: () => client.close(),
  };
}

export async function residentMegabytes(pid: number): Promise<number> {
  return Number((await run(["ps", "-o", "rss=", "-p", String(pid)])).stdout) / 1024;
}
