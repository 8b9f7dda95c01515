import type { Context } from "../../settings/context.ts";
import { withoutKey } from "../../settings/credentials.ts";
import type { ProviderName } from "../../settings/schema.ts";
import { PROVIDER } from "../providers/mod.ts";
import type { ApiCall, Arguments, Call, Operation, Provider } from "../providers/provider.ts";
import { pause } from "../transport/deadline.ts";
import { endpointOf } from "../transport/endpoints.ts";
import {
  type ErrorKind,
  type Failure,
  failureOf,
  HOW_TO_ENTER_KEY,
  ProviderError,
} from "../transport/failure.ts";
import { assertSuccess, sendRequest } from "../transport/http.ts";
import { McpSession, type RemoteTool } from "../transport/mcp/session.ts";
import type { Usage } from "../transport/usage.ts";
import { Cooldown } from "./cooldown.ts";
import { fitCall } from "./fit_call.ts";

/** What all the requests of one tool call share: its context, its timeout and its count. */
export interface WebCall {
  context: Context;
  timeoutSeconds: number;
  usage: Usage;
}

/** A request as it was sent, and its reply as it came. */
export interface Exchange {
  tool: string;
  arguments: Arguments;
  result: unknown;
}

export type Outcome<Value> =
  | { value: Value; exchange?: Exchange; failure?: undefined }
  | { failure: Failure; exchange?: Exchange };

const STALE_CATALOGUE: ErrorKind[] = ["schema_mismatch", "tool_unavailable", "protocol_error"];

/** A provider as reached with one key and one timeout: its session, catalogue and cooldown. */
export class Connection {
  readonly #provider: Provider;
  readonly #key: string | undefined;
  readonly #cooldown: Cooldown;
  readonly #session?: McpSession;
  #nextTurnAt = 0;

  constructor({ context, timeoutSeconds }: WebCall, name: ProviderName, key: string | undefined) {
    const provider = this.#provider = PROVIDER[name];
    const url = provider.mcp && endpointOf(context, provider.mcp);
    this.#key = key;
    this.#cooldown = new Cooldown(context, name, JSON.stringify([key, timeoutSeconds, url]));
    if (url) {
      this.#session = new McpSession({ url, headers: provider.headers(key), timeoutSeconds });
    }
  }

  /** Sends one search or read, at most once, and parses the reply. */
  async perform<Value>(
    webCall: WebCall,
    operation: Operation,
    word: () => Call,
    parse: (result: unknown, now: Date) => Value,
  ): Promise<Outcome<Value>> {
    let exchange: Exchange | undefined;
    const outcome = await this.#attempt(webCall, async () => {
      this.#assertKeyFor(operation);
      exchange = await this.#send(webCall, word());
      exchange.result = withoutKey(exchange.result, this.#key);
      return parse(exchange.result, webCall.context.now());
    });
    return { ...outcome, exchange };
  }

  /** The failure that an attempt would meet now, before anything is sent. */
  obstacleTo(operation: Operation, now: Date): Failure | undefined {
    try {
      this.#cooldown.waitOrThrow(now);
      this.#assertKeyFor(operation);
    } catch (error) {
      return failureOf(error);
    }
  }

  /** Lists the tools of a remote MCP provider afresh. */
  refreshCatalogue(webCall: WebCall): Promise<Outcome<RemoteTool[]>> {
    return this.#attempt(webCall, () => {
      this.#session!.dropCatalogue();
      return this.#session!.listTools(webCall.context, webCall.usage);
    });
  }

  async #attempt<Value>({ context }: WebCall, work: () => Promise<Value>): Promise<Outcome<Value>> {
    try {
      await pause(context, this.#cooldown.waitOrThrow(context.now()));
      assertStillWanted(context);
      return { value: await work() };
    } catch (error) {
      const failure = failureOf(error);
      if (!failure.skipped_due_to_cooldown) this.#cooldown.observe(failure, context.now());
      if (STALE_CATALOGUE.includes(failure.error_kind)) this.#session?.dropCatalogue();
      return { failure };
    }
  }

  /** Waits until the provider's limit on requests without a key allows another. */
  async #keepSpacing(context: Context): Promise<void> {
    const { keylessSpacingMs } = this.#provider;
    if (this.#key || !keylessSpacingMs) return;
    const turnAt = Math.max(this.#nextTurnAt, performance.now());
    this.#nextTurnAt = turnAt + keylessSpacingMs;
    await pause(context, turnAt - performance.now());
    assertStillWanted(context);
  }

  #assertKeyFor(operation: Operation): void {
    const { label, credential, keyless } = this.#provider;
    if (this.#key || keyless.includes(operation)) return;
    throw new ProviderError(
      "authentication_required",
      `${label} needs ${credential} for this, so nothing was sent. ${HOW_TO_ENTER_KEY}`,
    );
  }

  async #send(webCall: WebCall, call: Call): Promise<Exchange> {
    if ("endpoint" in call) return await this.#sendToApi(webCall, call);
    const { context, usage } = webCall;
    const catalogue = await this.#session!.listTools(context, usage).catch((error) => {
      // The deadline has cut the handshake, so the search or read itself never left.
      throw context.deadline.aborted && failureOf(error) ? new ProviderError("not_sent") : error;
    });
    const { tool, args } = fitCall(call, catalogue);
    await this.#keepSpacing(context);
    const result = await this.#session!.callTool(context, usage, tool, args);
    return { tool, arguments: args, result };
  }

  async #sendToApi({ context, timeoutSeconds, usage }: WebCall, call: ApiCall): Promise<Exchange> {
    const { tool, method, arguments: args } = call;
    const query = method === "GET" ? `?${new URLSearchParams(args as Record<string, string>)}` : "";
    const url = endpointOf(context, call.endpoint, call.path + query);
    const headers = { ...this.#provider.headers(this.#key), ...call.headers };
    const json = method === "POST" ? args : undefined;
    await this.#keepSpacing(context);
    usage.tool_calls++;
    usage.http_requests++;
    const reply = await sendRequest(context, { url, method, headers, json, timeoutSeconds });
    if (!call.isResult?.(reply)) assertSuccess(reply, context.now());
    if (reply.json === undefined) throw new ProviderError("result_format");
    return { tool, arguments: args, result: reply.json };
  }
}

function assertStillWanted({ signal, deadline }: Context): void {
  signal.throwIfAborted();
  if (deadline.aborted) throw new ProviderError("not_sent");
}
