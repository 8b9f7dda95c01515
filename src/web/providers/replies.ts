// What the providers' replies have in common. Any field may be null, missing or of another type.
import { isRecord } from "../../base/storage/json.ts";
import { documentError } from "../transport/error_codes.ts";
import { type ErrorKind, ProviderError, type Transport } from "../transport/failure.ts";
import { tryParseJson } from "../transport/http.ts";

export type Fields = Record<string, unknown>;

export function textOf(value: unknown): string | undefined {
  return typeof value === "string" && value.trim() !== "" ? value : undefined;
}

/** A list of strings as paragraphs. */
export function paragraphsOf(value: unknown): string | undefined {
  return Array.isArray(value) ? textOf(value.filter(textOf).join("\n\n")) : undefined;
}

/** The entries of a list that name a URL. */
export function rowsOf(value: unknown): (Fields & { url: string })[] {
  return Array.isArray(value) ? value.filter((row) => typeof row?.url === "string") : [];
}

/** A list that is full of anything but rows is no empty result. */
export function isRowList(value: unknown): boolean {
  return Array.isArray(value) && (value.length === 0 || rowsOf(value).length > 0);
}

/** A word that may be passed on, because it is a code and not prose. */
export function codeOf(value: unknown): string | undefined {
  return typeof value === "string" && /^[\w.-]{1,60}$/.test(value) ? value : undefined;
}

/** The text blocks of an MCP tool result. */
export function toolText(result: unknown): string {
  const blocks = isRecord(result) && Array.isArray(result.content) ? result.content : [];
  return blocks.map((block) => textOf(block?.text)).filter(Boolean).join("\n\n");
}

/** The JSON document in an MCP tool result. A result flagged `isError` is thrown, classified. */
export function toolDocument(result: unknown, now: Date): unknown {
  const { structuredContent, isError } = result as Fields;
  const document = isRecord(structuredContent) ? structuredContent : tryParseJson(toolText(result));
  if (!isError) return document;
  throw isRecord(document) ? documentError(document, now, "mcp") : toolError(toolText(result));
}

const TOOL_ERROR_KINDS: [RegExp, ErrorKind][] = [
  [/^MCP error -32601|^MCP error -32602: Tool \S+ not found/, "tool_unavailable"],
  [/^MCP error -32602/, "schema_mismatch"],
  [/rate limit/i, "rate_limited"],
];

/** The error for the text of a tool result that is flagged `isError`. */
export function toolError(text: string): ProviderError {
  const kind = TOOL_ERROR_KINDS.find(([pattern]) => pattern.test(text))?.[1];
  return new ProviderError(kind ?? "tool_error");
}

/** A document that holds `results`. Any other is an error, and never an empty success. */
export function withResults(document: unknown, now: Date, transport: Transport): Fields {
  if (isRecord(document) && isRowList(document.results)) return document;
  throw notAResult(document, now, transport);
}

/** The error for a document without the expected content: the one that it reports, if it does. */
export function notAResult(document: unknown, now: Date, transport: Transport): ProviderError {
  const reportsError = isRecord(document) &&
    Boolean(document.error || document.detail || document.message);
  const reported = documentError(document, now, transport);
  return reportsError || reported.failure.error_kind !== "provider_error"
    ? reported
    : new ProviderError("result_format");
}
