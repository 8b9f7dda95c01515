import {
  type JSONRPCMessage,
  parseJSONRPCMessage,
  ProtocolErrorCode as ErrorCode,
  type Transport,
} from "@modelcontextprotocol/server";
import { writeAll } from "../base/storage/files.ts";

const MAX_LINE_BYTES = 16 * 1024 * 1024;
const NEWLINE = 0x0a;

/**
 * Line-delimited JSON-RPC on standard input and output. The SDK's own transport hangs up on a long
 * line, answers nothing to a bad one, and drops the calls in flight when the input ends. This one
 * reports both kinds of line and stays open.
 */
export class StdioTransport implements Transport {
  onmessage?: (message: JSONRPCMessage) => void;
  onclose?: () => void;
  /** Settles when the client has closed standard input. */
  ended?: Promise<void>;

  start(): Promise<void> {
    this.ended = this.#listen();
    return Promise.resolve();
  }

  send(message: object): Promise<void> {
    try {
      writeAll(Deno.stdout, new TextEncoder().encode(`${JSON.stringify(message)}\n`));
    } catch (error) {
      if (!(error instanceof Deno.errors.BrokenPipe)) return Promise.reject(error);
    }
    return Promise.resolve();
  }

  close(): Promise<void> {
    this.onclose?.();
    return Promise.resolve();
  }

  async #listen(): Promise<void> {
    for await (const line of readLines(Deno.stdin.readable)) {
      if (line === null) await this.#refuse(ErrorCode.InvalidRequest, "The line is over 16 MiB");
      else if (line.trim()) await this.#receive(line);
    }
  }

  async #receive(line: string): Promise<void> {
    let json: { id?: unknown } | null;
    try {
      json = JSON.parse(line);
    } catch {
      return await this.#refuse(ErrorCode.ParseError, "The line is not JSON");
    }
    try {
      this.onmessage?.(parseJSONRPCMessage(json));
    } catch {
      await this.#refuse(ErrorCode.InvalidRequest, "The line is not JSON-RPC 2.0", json?.id);
    }
  }

  #refuse(code: ErrorCode, message: string, id: unknown = null): Promise<void> {
    return this.send({ jsonrpc: "2.0", id, error: { code, message } });
  }
}

/** Yields each line, or `null` for one over the limit, which is never held in memory. */
async function* readLines(stream: ReadableStream<Uint8Array>): AsyncGenerator<string | null> {
  const decoder = new TextDecoder();
  let line = "", size = 0;
  for await (let chunk of stream) {
    while (chunk.length > 0) {
      const end = chunk.indexOf(NEWLINE);
      const piece = end < 0 ? chunk : chunk.subarray(0, end);
      size += piece.length;
      const text = decoder.decode(piece, { stream: end < 0 });
      line = size > MAX_LINE_BYTES ? "" : line + text;
      if (end < 0) break;
      yield size > MAX_LINE_BYTES ? null : line;
      [line, size, chunk] = ["", 0, chunk.subarray(end + 1)];
    }
  }
  if (line) yield line;
}
