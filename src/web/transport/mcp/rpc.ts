import { createParser } from "eventsource-parser";
import { isRecord } from "../../../base/storage/json.ts";
import { readErrorCodes, retrySeconds, wordOf } from "../error_codes.ts";
import { type ErrorKind, ProviderError } from "../failure.ts";
import { type BodyReader, type HttpReply, readJson, tryParseJson } from "../http.ts";

export type RpcResult = Record<string, unknown>;

const RPC_KINDS: Record<number, ErrorKind> = {
  [-32601]: "tool_unavailable",
  [-32602]: "schema_mismatch",
};

/** Reads JSON, or an event stream as far as the answer to `id`: a server may hold it open after. */
export function answerReader(id: number, onNotice: (method: string) => void): BodyReader {
  return async (chunks, headers) => {
    if (!/^text\/event-stream/i.test(headers.get("content-type") ?? "")) return readJson(chunks);
    for await (const data of eventData(chunks)) {
      const message = tryParseJson(data);
      if (!isRecord(message)) return undefined;
      if (typeof message.method === "string") onNotice(message.method);
      else if (answers(message, id)) return message;
    }
    throw new ProviderError("incomplete_response");
  };
}

/** The result in the answer to `id`, or its error, classified. */
export function resultOf({ json, headers }: HttpReply, id: number, now: Date): RpcResult {
  if (!isRecord(json) || !answers(json, id)) throw new ProviderError("protocol_error");
  if (isRecord(json.result)) return json.result;
  if (!isRecord(json.error)) throw new ProviderError("protocol_error");
  const { code, message, data } = json.error;
  const codes = readErrorCodes(data, now);
  // Limits come under the catch-all code -32000, so only the words identify them.
  const limit = /rate limit/i.test(wordOf(message)) ? "rate_limited" : undefined;
  const kind = RPC_KINDS[Number(wordOf(code))] ?? codes.kind ?? limit ?? "rpc_error";
  throw new ProviderError(kind, undefined, {
    retry_after_seconds: retrySeconds(headers.get("retry-after"), now) ?? codes.retrySeconds,
  });
}

/** A server that refuses a request before reading it answers with a null ID. */
function answers(message: Record<string, unknown>, id: number): boolean {
  return message.id === id || (message.id === null && "error" in message);
}

async function* eventData(chunks: AsyncIterable<string>): AsyncGenerator<string> {
  const ready: string[] = [];
  const parser = createParser({ onEvent: ({ data }) => void (data.trim() && ready.push(data)) });
  for await (const chunk of chunks) {
    parser.feed(chunk);
    yield* ready.splice(0);
  }
}
