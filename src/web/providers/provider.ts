import type { CredentialName } from "../../settings/credentials.ts";
import type { ProviderFacts } from "../../settings/providers.ts";
import type { EndpointName } from "../transport/endpoints.ts";
import type { HttpReply } from "../transport/http.ts";

export type Operation = "search" | "fetch";
export type Arguments = Record<string, unknown>;

/**
 * All that differs between providers: how to word a request, and how to read the reply. Sending,
 * queueing, limits and cooldowns are the gateway's.
 */
export interface Provider extends ProviderFacts {
  credential: CredentialName;
  /** What the service calls access without a key. */
  keylessMode?: "anonymous" | "keyless";
  /** The least time between requests without a key, where the service limits their rate. */
  keylessSpacingMs?: number;
  /** Whether a read takes one request for each URL, and not one for the batch. */
  readsPerUrl: boolean;
  /** The endpoint of a provider that is a remote MCP server. */
  mcp?: EndpointName;
  headers(key: string | undefined): Record<string, string>;
  searchCall(request: SearchRequest): Call;
  readCall(request: ReadRequest): Call;
  /** Both parsers throw a `ProviderError` for a reply that is no result. */
  parseHits(reply: unknown, now: Date): Hit[];
  parsePages(reply: unknown, urls: string[], now: Date): PageRecord[];
  /** The argument that limits a page's length, if there is one. */
  lengthArgument?: string;
  /** HTTP statuses by which a read says that this page failed, and not the service. */
  pageFailureStatuses?: number[];
}

export interface SearchRequest {
  query: string;
  limit: number;
  /** The same for every call of this process. */
  processId: string;
}

export interface ReadRequest {
  urls: string[];
  maxCharacters: number;
  processId: string;
}

export type Call = ToolCall | ApiCall;

export interface ToolCall {
  tool: string;
  /** The call is not sent unless the live schema takes all of these. */
  arguments: Arguments;
  /** Sent if the live schema lists them. */
  options?: Arguments;
}

export interface ApiCall {
  /** What the archive calls this operation. */
  tool: string;
  endpoint: EndpointName;
  path: string;
  /** A `GET` carries the arguments in its query, a `POST` as JSON. */
  method: "GET" | "POST";
  arguments: Arguments;
  headers?: Record<string, string>;
  /** Recognises a result that arrives under an error status. */
  isResult?(reply: HttpReply): boolean;
}

export interface Hit {
  url: string;
  title?: string;
  snippet?: string;
}

/** What a reply says of one URL: text, excerpts or an error. */
export interface PageRecord {
  /** As the provider printed it. */
  url: string;
  /** The URL that was asked for, if the reply's form shows that and `url` does not. */
  requested?: string;
  title?: string;
  text?: string;
  excerpts?: string;
  /** A code, such as `HTTP 404`, and never the provider's prose. */
  error?: string;
  publishedAt?: string;
  author?: string;
  truncated?: boolean;
  /** The provider's own doubt that this is the page. */
  suspect?: "access_challenge" | "script_shell";
  /** Cut out of one text that held several pages. */
  split?: boolean;
}

export function bearer(key: string | undefined): Record<string, string> {
  return key ? { authorization: `Bearer ${key}` } : {};
}
