// This file runs in the site worker.
import type { IncomingMessage } from "node:http";
import { pipeline, type Readable, type Transform } from "node:stream";
import { createBrotliDecompress, createUnzip } from "node:zlib";
import { kindOf, OPENING_BYTES } from "../kind.ts";
import { LIMITS } from "../limits.ts";
import type { SiteResponse } from "./messages.ts";

const DECOMPRESSORS = new Map<string | undefined, () => Transform>([
  ["gzip", createUnzip],
  ["x-gzip", createUnzip],
  ["deflate", createUnzip],
  ["br", createBrotliDecompress],
]);

/** As much of a body as is of use and within the limits. The connection is closed afterwards. */
export async function readBody(
  response: IncomingMessage,
  short: boolean,
): Promise<Pick<SiteResponse, "body" | "cut">> {
  const status = response.statusCode!;
  const chunks: Uint8Array[] = [];
  let size = 0;
  let limit: number | undefined = short || status >= 400 ? LIMITS.shortBytes : undefined;
  try {
    for await (const chunk of status >= 300 && status < 400 ? [] : decompressed(response)) {
      chunks.push(chunk);
      size += chunk.length;
      if (size >= OPENING_BYTES) limit ??= limitFor(response, Buffer.concat(chunks));
      if (size > (limit ?? Infinity)) break;
    }
  } catch (error) {
    // An error status says all that matters, also when its body breaks off.
    if (status < 400) throw error;
  } finally {
    response.destroy();
  }
  const kept = Math.min(size, limit ?? size);
  // The copy has a buffer of its own, which can be handed to another thread.
  return { body: new Uint8Array(Buffer.concat(chunks, kept)), cut: kept < size };
}

function decompressed(response: IncomingMessage): Readable {
  const create = DECOMPRESSORS.get(response.headers["content-encoding"]?.toLowerCase());
  // A failure of either stream reaches the reader of the last.
  return create ? pipeline(response, create(), () => {}) : response;
}

function limitFor({ headers }: IncomingMessage, opening: Uint8Array): number {
  const kind = kindOf(headers["content-type"] ?? "", opening);
  if (kind !== "pdf") return kind ? LIMITS.textBytes : OPENING_BYTES;
  return Number(headers["content-length"]) > LIMITS.pdfBytes ? OPENING_BYTES : LIMITS.pdfBytes;
}
