import { PROGRAM_NAME, PROGRAM_VERSION } from "../../base/program.ts";
import type { Context } from "../../settings/context.ts";
import { readErrorCodes, retrySeconds } from "./error_codes.ts";
import { kindOfStatus, ProviderError, type Transport } from "./failure.ts";

const MAX_REPLY_BYTES = 8 * 1024 * 1024;

export interface HttpRequest {
  url: string;
  method?: "GET" | "POST";
  headers: Record<string, string>;
  json?: unknown;
  /** For the whole exchange, so that a reply that drips ends too. */
  timeoutSeconds: number;
}

export interface HttpReply {
  status: number;
  headers: Headers;
  /** `undefined` if the body is not JSON. */
  json: unknown;
}

/** Finds the JSON in a body. It may stop reading as soon as it has it. */
export type BodyReader = (chunks: AsyncIterable<string>, headers: Headers) => Promise<unknown>;

/**
 * Sends one request, once, and gives the reply whatever its status. A redirect is not followed, so
 * no key can travel. A failure of transport is a {@link ProviderError}.
 */
export async function sendRequest(
  context: Context,
  request: HttpRequest,
  readBody: BodyReader = readJson,
): Promise<HttpReply> {
  if (context.deadline.aborted) throw new ProviderError("not_sent");
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), request.timeoutSeconds * 1000);
  let response: Response | undefined;
  try {
    const signal = AbortSignal.any([context.signal, context.deadline, timeout.signal]);
    response = await context.fetch(request.url, { ...fetchOptions(request), signal });
    const chunks = textChunks(response);
    const { status, headers } = response;
    return { status, headers, json: await readBody(chunks, headers) };
  } catch (error) {
    context.signal.throwIfAborted();
    // An error status says all that matters, also when its body breaks off or never ends.
    if (response && !response.ok) {
      return { status: response.status, headers: response.headers, json: undefined };
    }
    if (error instanceof ProviderError) throw error;
    if (error instanceof Deno.errors.NotCapable) {
      throw new ProviderError("connection_error", "This process runs without the network.");
    }
    if (timeout.signal.aborted) throw new ProviderError("timeout");
    if (context.deadline.aborted) {
      throw new ProviderError(
        "timeout",
        "The call ran out of time before a reply came. Try again.",
      );
    }
    if (isCertificateError(error)) throw new ProviderError("certificate_error");
    throw new ProviderError(response ? "incomplete_response" : "connection_error");
  } finally {
    clearTimeout(timer);
  }
}

/** Deno has no class or code for these. It says so in the message of the error's cause. */
function isCertificateError(error: unknown): boolean {
  return error instanceof Error &&
    (error.message.includes("invalid peer certificate") || isCertificateError(error.cause));
}

/** Throws the classified error of any status but 2xx. */
export function assertSuccess(reply: HttpReply, now: Date, transport: Transport = "http"): void {
  const { status, headers, json } = reply;
  if (status >= 200 && status < 300) return;
  const codes = readErrorCodes(json, now);
  // Services answer 429 for a spent quota too, and say so only in the body.
  const kind = codes.kind === "quota_exhausted" ? codes.kind : kindOfStatus(status, transport);
  throw new ProviderError(kind ?? "http_error", undefined, {
    http_status: status,
    retry_after_seconds: retrySeconds(headers.get("retry-after"), now) ?? codes.retrySeconds,
  });
}

export async function readJson(chunks: AsyncIterable<string>): Promise<unknown> {
  return tryParseJson((await Array.fromAsync(chunks)).join(""));
}

const MAX_REPLY_DEPTH = 100;

/** The value of JSON text, or `undefined`. Nesting deep enough to overflow a later step is no value. */
export function tryParseJson(text: string): unknown {
  try {
    const value: unknown = JSON.parse(text);
    return isWithinDepth(value, MAX_REPLY_DEPTH) ? value : undefined;
  } catch {
    return undefined;
  }
}

function isWithinDepth(value: unknown, levels: number): boolean {
  if (value === null || typeof value !== "object") return true;
  return levels > 0 && Object.values(value).every((member) => isWithinDepth(member, levels - 1));
}

function fetchOptions({ method = "POST", headers, json }: HttpRequest): RequestInit {
  return {
    method,
    redirect: "manual",
    body: json === undefined ? undefined : JSON.stringify(json),
    headers: {
      "accept": "application/json",
      "user-agent": `${PROGRAM_NAME}/${PROGRAM_VERSION}`,
      // Deno sends a request again, unasked, when a reused HTTP/1.1 connection is cut before the
      // reply. The first one may have been billed.
      "connection": "close",
      ...json !== undefined && { "content-type": "application/json" },
      ...headers,
    },
  };
}

async function* textChunks(response: Response): AsyncGenerator<string> {
  const decoder = new TextDecoder();
  let size = 0;
  for await (const chunk of response.body ?? []) {
    if ((size += chunk.length) > MAX_REPLY_BYTES) throw new ProviderError("response_too_large");
    yield decoder.decode(chunk, { stream: true });
  }
}
