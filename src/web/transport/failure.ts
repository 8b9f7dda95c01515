const RETRY = true;
const FINAL = false;

// An attempt does not know which providers are left, so no message says to try another now.
const IF_IT_LASTS = "If that lasts, choose other providers in the settings.";

export const HOW_TO_ENTER_KEY = "Keys are entered in a terminal, with `bookmark-research setup`.";

/** Marks the failure of an attempt in which the provider worked, and a page did not. */
export const PAGE_FAILED = {
  error: "The provider could not read a page. Check that its URL is right.",
  page_failed: true,
} as const;

/** What a result says when the caller's deadline has cut its work short. */
export const OUT_OF_TIME = "The call ran out of time, and gives what it had by then.";

/** Every way an attempt can fail: whether a later try may go better, and what to tell the caller. */
const KINDS = {
  authentication_required: [FINAL, `The service wants a valid API key. ${HOW_TO_ENTER_KEY}`],
  quota_exhausted: [FINAL, "The quota or credit is spent. Wait, or use a key with credit."],
  rate_limited: [RETRY, "The rate limit was reached. Wait, then try again."],
  timeout: [RETRY, "No whole reply came in time. Try again, or raise timeout_seconds."],
  connection_error: [RETRY, "The connection failed. Check the network and any proxy."],
  certificate_error: [
    FINAL,
    "The service's TLS certificate is not trusted. Behind a proxy that inspects traffic, add its " +
    "root certificate to the system's store, or name that file in DENO_CERT. Check the clock too.",
  ],
  not_sent: [RETRY, "The call ran out of time before this was sent. Ask for it again."],
  incomplete_response: [RETRY, "The reply broke off before its end. Try again."],
  transient_http: [RETRY, "The service is in trouble for now. Try again later."],
  session_expired: [RETRY, "The service ended the session. Another try opens a new one."],
  invalid_request: [FINAL, "The service refused the request as invalid."],
  access_denied: [FINAL, "The service refused this request. Check what your key permits."],
  not_found: [FINAL, "The service found nothing at that address."],
  http_error: [FINAL, `The service answered with an unexpected status. ${IF_IT_LASTS}`],
  schema_mismatch: [FINAL, `The provider's tool now takes other arguments. ${IF_IT_LASTS}`],
  tool_unavailable: [FINAL, `The provider does not offer the tool. ${IF_IT_LASTS}`],
  rpc_error: [FINAL, `The provider answered with an error. ${IF_IT_LASTS}`],
  tool_error: [FINAL, `The provider's tool reported a failure. ${IF_IT_LASTS}`],
  provider_error: [FINAL, `The provider reported a failure. ${IF_IT_LASTS}`],
  protocol_error: [FINAL, `The reply does not follow the MCP protocol. ${IF_IT_LASTS}`],
  result_format: [FINAL, `The reply is not in the provider's known format. ${IF_IT_LASTS}`],
  response_too_large: [FINAL, "The reply is over the size limit. Ask for less at a time."],
  unsupported_capability: [FINAL, `The server offers no tools that we can call. ${IF_IT_LASTS}`],
} as const;

export type ErrorKind = keyof typeof KINDS;

/** The error fields of a failed attempt. */
export interface Failure {
  error: string;
  error_kind: ErrorKind;
  /** Advice to the caller. We resend nothing that may have been billed. */
  retryable: boolean;
  http_status?: number;
  retry_after_seconds?: number;
  skipped_due_to_cooldown?: true;
  /** The fault is the page's, and not the service's. */
  page_failed?: true;
}

export type FailureDetails = Omit<Failure, "error" | "error_kind" | "retryable">;

/**
 * A classified failure of a remote service. The words are always ours: a service's own may echo a
 * key, or tell the agent to sign up and pay.
 */
export class ProviderError extends Error {
  override name = "ProviderError";
  readonly failure: Failure;

  constructor(kind: ErrorKind, message: string = KINDS[kind][1], details: FailureDetails = {}) {
    super(message);
    const known = Object.entries(details).filter(([, value]) => value !== undefined);
    const retryable = KINDS[kind][0];
    this.failure = { error: message, error_kind: kind, retryable, ...Object.fromEntries(known) };
  }
}

/** The failure in a caught value. Anything else, such as a cancellation, is thrown on. */
export function failureOf(error: unknown): Failure {
  if (error instanceof ProviderError) return error.failure;
  throw error;
}

export type Transport = "http" | "mcp";

const STATUS_KINDS: Record<number, ErrorKind> = {
  401: "authentication_required",
  402: "quota_exhausted",
  408: "transient_http",
  429: "rate_limited",
  500: "transient_http",
  502: "transient_http",
  503: "transient_http",
  504: "transient_http",
};

const TRANSPORT_STATUS_KINDS: Record<Transport, Record<number, ErrorKind>> = {
  http: { 400: "invalid_request", 403: "access_denied", 404: "not_found" },
  mcp: { 403: "authentication_required" },
};

/** What an HTTP status means, if it means anything definite. */
export function kindOfStatus(status: number, transport: Transport): ErrorKind | undefined {
  return STATUS_KINDS[status] ?? TRANSPORT_STATUS_KINDS[transport][status];
}
