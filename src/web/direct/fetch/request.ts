// This file runs in the site worker.
import dns, { type LookupAddress } from "node:dns";
import http, { type AgentOptions, type IncomingMessage } from "node:http";
import https from "node:https";
import type { LookupFunction } from "node:net";
import { isAddress, withoutBrackets } from "../../../base/address_ranges.ts";
import type { Problem } from "../problems.ts";
import { HostList, isPrivateAddress } from "./addresses.ts";
import { readBody } from "./body.ts";
import type { SiteReply, SiteRequest } from "./messages.ts";

/** Sends one GET, unless the host is private. The addresses that were checked are the ones used. */
export async function requestSite(request: SiteRequest, caller: AbortSignal): Promise<SiteReply> {
  const url = new URL(request.url);
  const allowList = new HostList(request.allowHosts);
  const listed = allowList.has(url.hostname);
  const timeout = AbortSignal.timeout(request.timeoutSeconds * 1000);
  const signal = AbortSignal.any([caller, timeout]);
  let privateHost = listed || request.privateName;
  try {
    const answers = resolve(url.hostname, signal);
    // Behind a proxy there may be no DNS at all. The proxy then looks the name up, unchecked.
    const found = await answers.catch((error) =>
      request.proxy && (listed || !request.privateName) ? [] : Promise.reject(error)
    );
    const from = isAddress(url.hostname) ? "url" : "dns";
    const addresses = found.map(({ address }) => address);
    const guarded = addresses.filter((one) => request.privateName || isPrivateAddress(one, from));
    privateHost ||= guarded.length > 0 || addresses.some((one) => allowList.has(one));
    if (!listed && !guarded.every((one) => allowList.has(one))) {
      return { problem: "private_address", privateHost };
    }

    // A proxy is the way to the internet, and would not find a host on the user's own network.
    const proxy = addresses.some((one) => isPrivateAddress(one, from)) ? undefined : request.proxy;
    if (proxy && !/^https?:/i.test(proxy.url)) {
      return { problem: "connection", detail: "ONLY_HTTP_PROXIES_WORK", privateHost };
    }
    const response = await get(url, { ...request, proxy }, pinned(url.hostname, answers), signal);
    const { "set-cookie": _cookies, ...headers } = response.headers as Record<string, string>;
    const body = await readBody(response, request.short);
    signal.throwIfAborted();
    return { status: response.statusCode!, headers, ...body, privateHost };
  } catch (error) {
    return { ...timeout.aborted ? { problem: "timeout" } : networkProblemOf(error), privateHost };
  }
}

function resolve(host: string, signal: AbortSignal): Promise<LookupAddress[]> {
  return new Promise((resolve, reject) => {
    // A look-up cannot be cancelled, only left behind.
    signal.addEventListener("abort", () => reject(signal.reason));
    dns.promises.lookup(withoutBrackets(host), { all: true }).then(resolve, reject);
  });
}

/** Gives the answers that were checked, so that a second look-up cannot bring others. */
function pinned(host: string, answers: Promise<LookupAddress[]>): LookupFunction {
  return (name, options, done) => {
    // Any other name is the proxy's.
    if (name !== host) return dns.lookup(name, options, done);
    answers.then(
      (all) => options.all ? done(null, all) : done(null, all[0]!.address, all[0]!.family),
      (error) => done(error, []),
    );
  };
}

function get(
  url: URL,
  { headers, proxy }: SiteRequest,
  lookup: LookupFunction,
  signal: AbortSignal,
): Promise<IncomingMessage> {
  const client = url.protocol === "https:" ? https : http;
  const proxyEnv = proxy &&
    { HTTP_PROXY: proxy.url, HTTPS_PROXY: proxy.url, NO_PROXY: proxy.except };
  const options = {
    agent: new client.Agent({ proxyEnv } as AgentOptions),
    headers,
    lookup,
    signal,
    maxHeaderSize: 128 * 1024,
    // An empty list means the runtime's own roots. With no list at all, and NODE_EXTRA_CA_CERTS
    // set, Deno asks for a permission that cannot be granted alone.
    ca: "",
  };
  return new Promise((resolve, reject) => client.get(url, options, resolve).on("error", reject));
}

function networkProblemOf(error: unknown): Problem {
  const { code, syscall, message = "" } = error as NodeJS.ErrnoException;
  const detail = typeof code === "string" ? code : undefined;
  if (detail === "ENOTFOUND") return { problem: "no_such_host" };
  const isTls = !syscall?.startsWith("getaddr") &&
    /CERT|TLS|SSL|SIGNATURE|EPROTO|handshake/i.test(`${detail} ${message}`);
  return { problem: isTls ? "tls" : "connection", detail };
}
