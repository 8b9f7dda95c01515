import { isRecord } from "../../base/storage/json.ts";
import { type ErrorKind, kindOfStatus, ProviderError, type Transport } from "./failure.ts";

export const MAX_RETRY_SECONDS = 86_400;

const CODE_KINDS: [RegExp, ErrorKind][] = [
  [/cap_reached|quota|insufficient_(balance|credit)|^43[23]$/i, "quota_exhausted"],
  [/rate_?limit/i, "rate_limited"],
  [/invalid_api_key|authentication|unauthori[sz]ed/i, "authentication_required"],
];

/** What an error document says in its codes, whether they lie at the top or under `error`. */
export interface ErrorCodes {
  kind?: ErrorKind;
  status?: number;
  retrySeconds?: number;
}

/** A string or number from a reply as text, and nothing for anything else: `String()` can throw. */
export function wordOf(value: unknown): string {
  return typeof value === "string" || typeof value === "number" ? String(value) : "";
}

export function readErrorCodes(document: unknown, now: Date): ErrorCodes {
  const top = isRecord(document) ? document : {};
  const fields = { ...top, ...isRecord(top.error) && top.error };
  const codes = [fields.code, fields.type, fields.status].map(wordOf);
  return {
    kind: CODE_KINDS.find(([pattern]) => codes.some((code) => pattern.test(code)))?.[1],
    status: codes.map(Number).find((code) => code >= 400 && code < 600),
    retrySeconds: retrySeconds(fields.retry_after_seconds ?? fields.retryAfter, now),
  };
}

/** The error for a document that arrived under HTTP 200 in place of a result. */
export function documentError(document: unknown, now: Date, transport: Transport): ProviderError {
  const { kind, status, retrySeconds } = readErrorCodes(document, now);
  const statusKind = status === undefined ? undefined : kindOfStatus(status, transport);
  return new ProviderError(kind ?? statusKind ?? "provider_error", undefined, {
    http_status: status,
    retry_after_seconds: retrySeconds,
  });
}

/** A retry hint, given in seconds or as an HTTP date, as whole seconds from now. */
export function retrySeconds(hint: unknown, now: Date): number | undefined {
  const word = wordOf(hint);
  const seconds = /^[-\d.]+$/.test(word) ? Number(word) : (Date.parse(word) - now.getTime()) / 1000;
  if (Number.isNaN(seconds)) return undefined;
  return Math.min(Math.max(0, Math.ceil(seconds)), MAX_RETRY_SECONDS);
}
