import { isAddress } from "../../../base/address_ranges.ts";
import { PROGRAM_NAME, PROGRAM_VERSION } from "../../../base/program.ts";
import { urlKind } from "../../../base/url_privacy.ts";
import type { Context } from "../../../settings/context.ts";
import type { Settings } from "../../../settings/schema.ts";
import { retrySeconds } from "../../transport/error_codes.ts";
import { LIMITS } from "../limits.ts";
import type { Validators } from "../outcome.ts";
import type { Problem } from "../problems.ts";
import { HostList } from "./addresses.ts";
import type { SiteReply, SiteRequest, SiteResponse } from "./messages.ts";
import { Pace, type Patience } from "./pace.ts";
import { SiteWorker } from "./site_worker.ts";

const HEADERS = {
  "user-agent": `${PROGRAM_NAME}/${PROGRAM_VERSION} (reads its user's bookmarks)`,
  "accept": "text/html,application/xhtml+xml,application/pdf;q=0.9,text/*;q=0.8,*/*;q=0.5",
  "accept-encoding": "gzip, br",
};

const REDIRECTS = [301, 302, 303, 307, 308];
const PERMANENT_REDIRECTS = [301, 308];

export interface FetchOptions extends Patience {
  validators?: Validators;
  short?: boolean;
  /** A reason not to ask for a URL. It is consulted for the first URL and for every redirect. */
  veto?(url: URL): Promise<Problem | undefined>;
  /** Where a page that is only a signpost leads. It counts as a permanent redirect. */
  forwardOf?(response: SiteResponse, url: URL): Promise<string | undefined>;
  /** Each request waits for this, which keeps downloads from piling up. */
  ready?(): Promise<unknown>;
}

/** Where a URL led, and what was there. */
export interface Trail {
  /** The URL that was asked for, then the target of each redirect. */
  urls: URL[];
  /** The end of the permanent redirects at the start, if there are any. */
  movedTo?: URL;
  end: SiteResponse | Problem;
  /** This and `privateHost` mean what `online` and `private_host` mean in an `Outcome`. */
  online: boolean;
  privateHost: boolean;
}

/** Gets URLs under one call's settings, with the guard and the pace applied to every redirect. */
export class Fetcher {
  readonly #context: Context;
  readonly #settings: Settings;
  readonly #allowList: HostList;
  readonly #neverSend: HostList;
  readonly #worker: SiteWorker;
  readonly pace: Pace;

  constructor(context: Context, settings: Settings) {
    this.#context = context;
    this.#settings = settings;
    this.#allowList = new HostList(settings.direct.allow_hosts);
    this.#neverSend = new HostList(settings.privacy.never_send);
    this.#worker = context.resources.use(SiteWorker, context);
    this.pace = context.resources.use(Pace, context);
  }

  /** Whether the settings name a host, either to be read or to be kept back. */
  isListed(host: string): boolean {
    return this.#allowList.has(host) || this.#neverSend.has(host);
  }

  async follow(first: URL, options: FetchOptions): Promise<Trail> {
    const trail: Omit<Trail, "end"> = { urls: [first], online: false, privateHost: false };
    for (let url = first, permanent = true;;) {
      const { privateHost, ...end } = await this.#get(url, options);
      trail.privateHost ||= privateHost;
      if ("problem" in end) return { ...trail, end };
      trail.online ||= !privateHost;
      const isRedirect = REDIRECTS.includes(end.status);
      const location = isRedirect ? locationOf(end) : await options.forwardOf?.(end, url);
      if (!isRedirect && !location) return { ...trail, end };

      const next = redirectTarget(location, url);
      const seen = trail.urls.filter(({ href }) => href === next?.href).length;
      // One return to a URL is common: a site sends its visitor through a check and back.
      if (!next || seen > 1 || trail.urls.length > LIMITS.redirects) {
        return { ...trail, end: { problem: "bad_redirect" } };
      }
      permanent &&= !isRedirect || PERMANENT_REDIRECTS.includes(end.status);
      if (permanent) trail.movedTo = next;
      trail.urls.push(url = next);
    }
  }

  async #get(url: URL, options: FetchOptions): Promise<SiteReply> {
    const host = url.hostname;
    const listed = this.#allowList.has(host);
    const privateName = urlKind(url.origin, []) === "private";
    if (!listed && this.#neverSend.has(host)) {
      return { problem: "never_send", privateHost: true };
    }
    // A private name is looked up only if its address could be a listed one.
    if (!listed && privateName && (isAddress(host) || !this.#allowList.hasRanges)) {
      return { problem: "private_address", privateHost: true };
    }
    const veto = await options.veto?.(url);
    if (veto) return { privateHost: listed || privateName, ...veto };

    const request: SiteRequest = {
      url: url.href,
      headers: { ...HEADERS, ...conditions(options.validators) },
      allowHosts: this.#settings.direct.allow_hosts,
      privateName,
      proxy: proxyFor(url, this.#context),
      timeoutSeconds: this.#settings.timeout_seconds,
      short: options.short ?? false,
    };
    const reply = await this.#send(request, options);
    if (!reply) return { problem: "host_busy", privateHost: listed || privateName };
    if (this.#retryAfter(reply) === undefined) return reply;
    return await this.#send(request, options) ?? reply;
  }

  #send(request: SiteRequest, options: FetchOptions): Promise<SiteReply | undefined> {
    const host = this.pace.of(new URL(request.url));
    return host.inTurn(options, async () => {
      await options.ready?.();
      const reply = await this.#worker.ask(request, options.signal);
      if ("status" in reply) host.noteReply(reply.status, this.#retryAfter(reply));
      return reply;
    });
  }

  #retryAfter(reply: SiteReply): number | undefined {
    if (!("status" in reply) || ![429, 503].includes(reply.status)) return undefined;
    return retrySeconds(reply.headers["retry-after"], this.#context.now());
  }
}

function locationOf({ headers: { location = "" } }: SiteResponse): string {
  // Headers are read as Latin-1, but sites write a path such as /文章 in UTF-8.
  return Buffer.from(location, "latin1").toString();
}

function redirectTarget(location: string | undefined, base: URL): URL | undefined {
  const url = location && URL.parse(location, base);
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) return undefined;
  url.hash ||= base.hash;
  return url;
}

function conditions({ etag, last_modified }: Validators = {}): Record<string, string> {
  return {
    ...etag && { "if-none-match": etag },
    ...last_modified && { "if-modified-since": last_modified },
  };
}

/** The proxy that Deno's own `fetch` would use. */
function proxyFor({ protocol }: URL, { env }: Context): SiteRequest["proxy"] {
  const read = (name: string): string | undefined => env(name.toUpperCase()) ?? env(name);
  const url = read(`${protocol.slice(0, -1)}_proxy`) ?? read("all_proxy");
  if (!url) return undefined;
  return { url: url.includes("://") ? url : `http://${url}`, except: read("no_proxy") };
}
