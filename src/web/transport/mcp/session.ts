import { PROGRAM_NAME, PROGRAM_VERSION } from "../../../base/program.ts";
import { jsonBytes } from "../../../base/results/paging.ts";
import { isRecord } from "../../../base/storage/json.ts";
import type { Context } from "../../../settings/context.ts";
import { failureOf, ProviderError } from "../failure.ts";
import { assertSuccess, type BodyReader, type HttpReply, sendRequest } from "../http.ts";
import type { Usage } from "../usage.ts";
import { answerReader, resultOf, type RpcResult } from "./rpc.ts";

// The one version that all three providers are known to accept.
const OFFERED_PROTOCOL = "2025-03-26";
const KNOWN_PROTOCOLS = ["2024-11-05", OFFERED_PROTOCOL, "2025-06-18", "2025-11-25"];
const CATALOGUE_TTL_MS = 300_000;
const CATALOGUE_LIMITS = { pages: 8, tools: 256, bytes: 1024 * 1024 };

export interface McpAddress {
  url: string;
  headers: Record<string, string>;
  timeoutSeconds: number;
}

export interface RemoteTool {
  name: string;
  inputSchema: unknown;
}

/**
 * A client session with a remote MCP server, over Streamable HTTP. Calls of tools may overlap, but
 * only once the tools have been listed.
 *
 * The SDK's client is not used: it opens a standing stream, sets no limit on a reply's size, and
 * puts the server's own words into its errors.
 */
export class McpSession {
  readonly #address: McpAddress;
  /** The headers that the handshake settled, or `undefined` before it. */
  #agreed?: Record<string, string>;
  #catalogue?: { tools: RemoteTool[]; expiresAt: number };
  #lastId = 0;

  constructor(address: McpAddress) {
    this.#address = address;
  }

  /** The server's tools, from the cache while that is fresh. */
  async listTools(context: Context, usage: Usage): Promise<RemoteTool[]> {
    if (this.#catalogue && context.now().getTime() < this.#catalogue.expiresAt) {
      usage.cache_hits++;
      return this.#catalogue.tools;
    }
    // Listing the tools costs nothing, so it is the only request that is ever tried again.
    const tools = await this.#discover(context, usage).catch((error) => {
      if (failureOf(error).error_kind !== "session_expired") throw error;
      usage.session_recoveries++;
      return this.#discover(context, usage);
    });
    this.#catalogue = { tools, expiresAt: context.now().getTime() + CATALOGUE_TTL_MS };
    return tools;
  }

  /** Calls a tool that {@link listTools} has just listed. */
  async callTool(context: Context, usage: Usage, name: string, args: object): Promise<RpcResult> {
    usage.tool_calls++;
    return (await this.#request(context, usage, "tools/call", { name, arguments: args })).result;
  }

  dropCatalogue(): void {
    this.#catalogue = undefined;
  }

  async #discover(context: Context, usage: Usage): Promise<RemoteTool[]> {
    if (!this.#agreed) await this.#shakeHands(context, usage);
    const tools: RemoteTool[] = [];
    let cursor: unknown;
    for (let page = 0; page < CATALOGUE_LIMITS.pages; page++) {
      usage.list_requests++;
      const { result } = await this.#request(context, usage, "tools/list", { cursor });
      if (!Array.isArray(result.tools)) throw new ProviderError("protocol_error");
      if (tools.length + result.tools.length > CATALOGUE_LIMITS.tools) break;
      tools.push(...result.tools.filter((tool) => typeof tool?.name === "string"));
      if (jsonBytes(tools) > CATALOGUE_LIMITS.bytes) break;
      if (!(cursor = result.nextCursor)) return tools;
    }
    throw new ProviderError("response_too_large", "The server's list of tools is over the limit.");
  }

  async #shakeHands(context: Context, usage: Usage): Promise<void> {
    usage.initialize_requests++;
    const { result, headers } = await this.#request(context, usage, "initialize", {
      protocolVersion: OFFERED_PROTOCOL,
      capabilities: {},
      clientInfo: { name: PROGRAM_NAME, version: PROGRAM_VERSION },
    });
    const version = KNOWN_PROTOCOLS.find((known) => known === result.protocolVersion);
    if (!version || !isRecord(result.capabilities) || !result.capabilities.tools) {
      throw new ProviderError("unsupported_capability");
    }
    const id = headers.get("mcp-session-id");
    const agreed = { "mcp-protocol-version": version, ...id && { "mcp-session-id": id } };
    await this.#post(context, usage, { method: "notifications/initialized" }, agreed);
    this.#agreed = agreed;
  }

  async #request(
    context: Context,
    usage: Usage,
    method: string,
    params: object,
  ): Promise<{ result: RpcResult; headers: Headers }> {
    const id = ++this.#lastId;
    const readAnswer = answerReader(id, (notice) => {
      if (notice === "notifications/tools/list_changed") this.dropCatalogue();
    });
    const message = { id, method, params };
    const reply = await this.#post(context, usage, message, this.#agreed, readAnswer);
    return { result: resultOf(reply, id, context.now()), headers: reply.headers };
  }

  async #post(
    context: Context,
    usage: Usage,
    message: object,
    agreed: Record<string, string> = {},
    readBody?: BodyReader,
  ): Promise<HttpReply> {
    usage.http_requests++;
    const accept = "application/json, text/event-stream";
    const headers = { ...this.#address.headers, ...agreed, accept };
    const json = { jsonrpc: "2.0", ...message };
    const reply = await sendRequest(context, { ...this.#address, headers, json }, readBody);
    if (reply.status === 404 && agreed["mcp-session-id"]) {
      this.#agreed = this.#catalogue = undefined;
      throw new ProviderError("session_expired", undefined, { http_status: 404 });
    }
    assertSuccess(reply, context.now(), "mcp");
    return reply;
  }
}
