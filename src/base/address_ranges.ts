import type { BlockList } from "node:net";

/** The IP addresses and ranges, such as 192.0.2.0/24, among some entries. Names are passed over. */
export class AddressRanges {
  readonly #list: BlockList = new (process.getBuiltinModule("node:net").BlockList)();
  readonly isEmpty: boolean;

  constructor(entries: readonly string[]) {
    const ranges = entries.filter(isAddressOrRange);
    for (const range of ranges) {
      const [address, bits] = withoutBrackets(range).split("/") as [string, string?];
      if (bits === undefined) this.#list.addAddress(address, familyOf(address));
      else this.#list.addSubnet(address, Number(bits), familyOf(address));
    }
    this.isEmpty = ranges.length === 0;
  }

  has(address: string): boolean {
    return this.#list.check(withoutBrackets(address), familyOf(address));
  }
}

/** Whether a URL's host is an IP address, and not a name. */
export function isAddress(host: string): boolean {
  return process.getBuiltinModule("node:net").isIP(withoutBrackets(host)) !== 0;
}

export function isAddressOrRange(entry: string): boolean {
  return isAddress(entry.split("/")[0]!);
}

/** A URL writes an IPv6 address in square brackets. */
export function withoutBrackets(host: string): string {
  return host.replace(/^\[|\]$/g, "");
}

function familyOf(address: string): "ipv4" | "ipv6" {
  return address.includes(":") ? "ipv6" : "ipv4";
}
