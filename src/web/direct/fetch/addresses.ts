import { AddressRanges, isAddress, isAddressOrRange } from "../../../base/address_ranges.ts";
import { canonicalHost, isHostOrSubdomain } from "../../../base/url.ts";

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
const PRIVATE = new AddressRanges([
  ...PRIVATE_IPV4,
  ...PRIVATE_IPV4.map((range) => `64:ff9b::${range.replace(/\d+$/, (bits) => `${96 + +bits}`)}`),
  ...["::/96", "64:ff9b:1::/48", "2001::/32", "2002::/16", "fc00::/7", "fe80::/9", "ff00::/8"],
]);

/** Some proxy tools answer every name with an address from here, and then route it themselves. */
const PROXY_PLACEHOLDERS = new AddressRanges(["198.18.0.0/15"]);

/** Whether an address, written in a URL or given by DNS for a name, is not on the internet. */
export function isPrivateAddress(address: string, from: "url" | "dns"): boolean {
  return PRIVATE.has(address) || (from === "url" && PROXY_PLACEHOLDERS.has(address));
}

/** A setting such as `direct.allow_hosts`: names with their subdomains, addresses and ranges. */
export class HostList {
  readonly #names: string[];
  readonly #ranges: AddressRanges;
  readonly hasRanges: boolean;

  constructor(entries: readonly string[]) {
    this.#names = entries.filter((entry) => !isAddressOrRange(entry))
      .map((name) => canonicalHost(name) ?? name);
    this.#ranges = new AddressRanges(entries);
    this.hasRanges = !this.#ranges.isEmpty;
  }

  /** Whether a name or an address is listed. A name is not looked up. */
  has(host: string): boolean {
    if (isAddress(host)) return this.#ranges.has(host);
    const name = host.replace(/\.+$/, "");
    return this.#names.some((site) => isHostOrSubdomain(name, site));
  }
}
