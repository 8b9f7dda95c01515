import { privateHosts } from "../../pages/store/links.ts";
import type { Context } from "../../settings/context.ts";
import { loadSettings } from "../../settings/settings.ts";

/**
 * The list to give the privacy rule before anything goes to a provider: the hosts that the user
 * keeps back or reads directly, and those that a read found at a private address.
 */
export function withheldHosts(context: Context): string[] {
  const { privacy, direct } = loadSettings(context);
  return [...privacy.never_send, ...direct.allow_hosts, ...privateHosts(context)];
}
