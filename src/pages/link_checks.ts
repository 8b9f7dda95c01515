/** How a new read changes what is known of a link. */
import { urlKind } from "../base/url_privacy.ts";
import type { Context } from "../settings/context.ts";
import {
  type Finding,
  findingOf,
  type KnownVersion,
  type Link,
  markHost,
  privateHosts,
  reviseLinks,
} from "./store/links.ts";

/** One run cannot tell a domain that has lapsed from a name server that has a bad day. */
const RUNS_UNTIL_DEAD = 2;

/** One read of one URL. */
export interface Check extends Finding {
  url: string;
  read_failed: boolean;
  private_host?: boolean;
  /** Whether the host in the URL itself has a private address, if the read showed that. */
  own_host_is_private?: boolean;
  version?: KnownVersion;
}

export function recordChecks(context: Context, checks: Check[]): void {
  reviseLinks(context, checks.filter(({ status }) => status !== "unchecked"), afterCheck);
  const known = new Set(privateHosts(context));
  for (const { url, own_host_is_private: isPrivate } of checks) {
    const host = URL.parse(url)?.hostname;
    // The privacy rule needs no note of a host whose very name is private.
    if (!host || isPrivate === undefined || urlKind(`http://${host}`, []) === "private") continue;
    if (isPrivate !== known.has(host)) markHost(context, host, isPrivate);
  }
}

/**
 * Counts one more run in which the hosts of these URLs did not exist although others answered. Call
 * it once, when the run is over.
 */
export function confirmMissingHosts(context: Context, urls: string[]): void {
  reviseLinks(context, urls.map((url) => ({ url })), (known) => {
    // A private name exists only on its own network.
    if (!known || known.private_host) return undefined;
    const runs_without_host = (known.runs_without_host ?? 0) + 1;
    if (runs_without_host < RUNS_UNTIL_DEAD) return { ...known, runs_without_host };
    const checked_at = context.now().toISOString();
    const dead = { status: "dead", checked_at, reader: "direct", problem: "no_such_host" } as const;
    return { ...withFinding(known, dead), runs_without_host };
  });
}

function afterCheck(known: Link | undefined, check: Check): Link {
  const link = known && !displaces(check, known) ? known : withFinding(known, check);
  // A URL that we chose not to ask for has not failed any more than it had before.
  const wasSkipped = known && check.status === "skipped";
  const hostExists = check.reader === "direct" && check.http_status !== undefined;
  return {
    ...link,
    tried_at: check.checked_at,
    read_failed: wasSkipped ? known.read_failed : check.read_failed,
    private_host: known?.private_host || check.private_host || undefined,
    runs_without_host: hostExists ? undefined : known?.runs_without_host,
    version: check.version ?? known?.version,
  };
}

function withFinding(known: Link | undefined, finding: Finding): Link {
  const { status, checked_at } = finding;
  const since = known?.status === status ? known.since : checked_at;
  return { read_failed: true, tried_at: checked_at, ...known, ...findingOf(finding), since };
}

/** Whether a new finding is worth more than the one that stands. */
function displaces(check: Check, known: Link): boolean {
  if (known.status === "skipped") return true;
  if (check.status === "skipped") return false;
  // A provider answers from its cache, which may hold a page that is long gone.
  if (known.reader === "direct" && check.reader !== "direct") return false;
  // Silence may only mean that we are offline. It casts doubt on `ok`, and undoes nothing else.
  const isSilence = check.status === "unknown" && check.http_status === undefined;
  return !isSilence || known.status === "ok" || known.status === "unknown";
}
