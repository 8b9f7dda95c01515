const HOST =
  /^(?:(?:[\p{L}\d-]{1,63}\.){1,9}\p{L}{2,24}|\d{1,3}(?:\.\d{1,3}){3})(?::\d+)?(?:[/?#]|$)/u;

/** A path and a script may hold spaces. Elsewhere a space shows prose, as in "Note: see below". */
const WITH_SCHEME = /^(?:[a-z][a-z\d+.-]*:(?:\/|\S+$)|javascript:|data:)/i;

export function hasScheme(address: string): boolean {
  return WITH_SCHEME.test(address);
}

/** Whether an address starts at its host, as people type them. */
export function lacksScheme(address: string): boolean {
  return /^www\./i.test(address) || HOST.test(address);
}

/** The URL that a browser would open. Without a scheme it could not be read or matched by site. */
export function withScheme(address: string): string {
  return lacksScheme(address) ? `https://${address}` : address;
}
