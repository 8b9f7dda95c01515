import type { Problem } from "../problems.ts";

/** One GET for the site worker. It follows no redirect. */
export interface SiteRequest {
  url: string;
  headers: Record<string, string>;
  /** The hosts and ranges that may be read although they are private. */
  allowHosts: string[];
  /** The name is a private one, such as `wiki.lan`, so a public address is refused too. */
  privateName: boolean;
  /** The worker cannot read the environment, so the proxy comes with the request. */
  proxy?: { url: string; except?: string };
  timeoutSeconds: number;
  /** Only the beginning of the body is of use. */
  short: boolean;
}

export interface SiteResponse {
  status: number;
  /** By lower-case name. */
  headers: Record<string, string | undefined>;
  body: Uint8Array<ArrayBuffer>;
  /** The body goes on past what was read. */
  cut: boolean;
}

export type SiteReply = (SiteResponse | Problem) & {
  /** The host is in `allowHosts`, or has a private address. */
  privateHost: boolean;
};
