import type { LinkStatus } from "../../base/link_status.ts";

const ASK_PROVIDER = true;
const FINAL = false;

/**
 * Every reason why a read gives no text, or doubtful text: the link status that follows from it,
 * whether a provider may do better, and what to tell the caller.
 */
export const PROBLEMS = {
  not_web: ["skipped", FINAL, "It is not an http or https URL."],
  secret: ["skipped", FINAL, "The URL carries a password, a token or a private URL."],
  never_send: [
    "skipped",
    FINAL,
    "The host is in privacy.never_send, and not in direct.allow_hosts.",
  ],
  private_address: ["skipped", FINAL, "It leads to a private address. See direct.allow_hosts."],

  not_found: ["dead", FINAL, "The site says that the page is not there."],

  refused: ["blocked", ASK_PROVIDER, "The site refused the request."],
  rate_limited: ["blocked", ASK_PROVIDER, "The site says that it was asked too often."],
  challenge: ["blocked", ASK_PROVIDER, "The site checks whether its visitor is a person."],
  login: ["blocked", ASK_PROVIDER, "The site wants a login."],
  robots: ["blocked", ASK_PROVIDER, "The site's robots.txt asks robots not to read the page."],

  home_page: ["suspect", FINAL, "The link now leads to a home page."],
  parked: ["suspect", FINAL, "The domain is parked or for sale."],
  soft_not_found: ["suspect", FINAL, "The page says that it was not found."],

  // One run cannot tell a domain that has lapsed from a network that is down.
  no_such_host: ["unknown", ASK_PROVIDER, "The host name does not exist."],
  connection: ["unknown", ASK_PROVIDER, "The connection failed. Check the network and any proxy."],
  tls: ["unknown", ASK_PROVIDER, "No secure connection could be made."],
  timeout: ["unknown", ASK_PROVIDER, "No whole reply came in time. See timeout_seconds."],
  bad_redirect: ["unknown", ASK_PROVIDER, "The redirects do not end at a web page."],
  http_error: ["unknown", ASK_PROVIDER, "The site answered with an error."],

  host_busy: ["unchecked", ASK_PROVIDER, "The site asked for a long pause. Try again later."],
  deadline: ["unchecked", FINAL, "The call ran out of time before the page was read."],

  script_shell: ["ok", ASK_PROVIDER, "The page may need scripts to show its text."],
  paywall: ["ok", ASK_PROVIDER, "The page shows only its beginning without a subscription."],
  no_text: ["ok", ASK_PROVIDER, "The page has no text. A PDF may be a scan."],
  unreadable: ["ok", ASK_PROVIDER, "The file is damaged, encrypted, or too large unpacked."],
  too_complex: ["ok", ASK_PROVIDER, "Parsing the page took too much time or memory."],
  too_large: ["ok", ASK_PROVIDER, "The PDF is over the size limit."],
  unsupported_type: ["ok", FINAL, "It is a file other than HTML, PDF or text."],
} as const satisfies Record<string, [LinkStatus, boolean, string]>;

export type ProblemCode = keyof typeof PROBLEMS;

export interface Problem {
  problem: ProblemCode;
  /** The system's name for the cause, such as `CERT_HAS_EXPIRED`. It is never a site's words. */
  detail?: string;
}
