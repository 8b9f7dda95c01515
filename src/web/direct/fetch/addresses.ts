import type { BlockList } from "node:net";
import { canonicalHost, isHostOrSubdomain } from "../../../base/url.ts";

const net = process.getBuiltinModule("node:net");

const PRIVATE_IPV4 = [
  "0.0.0.0/8",
  "10.0.0.0/8",
  "100.64.0.0/10",
  "127.0.0.0/8",
  "169.254.0.0/16",
  "172.16.0.0/12",
  "192.0.0.0/24",
  "192.168.0.0/16",
  "224.0.0.0/3",
];

// A list matches the mapped form `::ffff:10.0.0.1` by itself, but not the form that NAT64 uses.
const PRIVATE = rangeList([
  ...PRIVATE_IPV4,
  ...PRIVATE_IPV4.map((range) => `64:ff9b::${range.replace(/\d+$/, (bits) => `${96 + +bits}`)}`),
  ...["::/96", "64:ff9b:1::/48", "2001::/32", "2002::/16", "fc00::/7", "fe80::/9", "ff00::/8"],
]);

/** Some proxy tools answer every name with an address from here, and then route it themselves. */
const PROXY_PLACEHOLDERS = rangeList(["198.18.0.0/15"]);

/** Whether a URL's host is an address. */
export function isLiteral(host: string): boolean {
  return net.isIP(withoutBrackets(host)) !== 0;
}

/** Whether an address, written in a URL or given by DNS for a name, is not on the internet. */
export function isPrivateAddress(address: string, from: "url" | "dns"): boolean {
  return holds(PRIVATE, address) || (from === "url" && holds(PROXY_PLACEHOLDERS, address));
}

/** A setting such as `direct.allow_hosts`: names with their subdomains, addresses and ranges. */
export class HostList {
  readonly #names: string[];
  readonly #ranges: BlockList;
  readonly hasRanges: boolean;

  constructor(entries: readonly string[]) {
    const ranges = entries.filter((entry) => isLiteral(entry.split("/")[0]!));
    this.#names = entries.filter((entry) => !ranges.includes(entry))
      .map((name) => canonicalHost(name) ?? name);
    this.#ranges = rangeList(ranges);
    this.hasRanges = ranges.length > 0;
  }

  /** Whether a name or an address is listed. A name is not looked up. */
  has(host: string): boolean {
    if (isLiteral(host)) return holds(this.#ranges, host);
    const name = host.replace(/\.+$/, "");
    return this.#names.some((site) => isHostOrSubdomain(name, site));
  }
}

export function withoutBrackets(host: string): string {
  return host.replace(/^\[|\]$/g, "");
}

function rangeList(ranges: string[]): BlockList {
  const list = new net.BlockList();
  for (const range of ranges) {
    const [address, bits] = withoutBrackets(range).split("/") as [string, string?];
    if (bits === undefined) list.addAddress(address, familyOf(address));
    else list.addSubnet(address, Number(bits), familyOf(address));
  }
  return list;
}

function holds(list: BlockList, address: string): boolean {
  return list.check(withoutBrackets(address), familyOf(address));
}

function familyOf(address: string): "ipv4" | "ipv6" {
  return address.includes(":") ? "ipv6" : "ipv4";
}
