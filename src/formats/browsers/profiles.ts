import { basename } from "node:path";
import { UserError } from "../../base/errors.ts";
import { shellQuote } from "../../base/text/strings.ts";
import { suggestion } from "../../base/text/suggest.ts";
import { profilesOf } from "./discovery.ts";
import { isReadable, profileFiles } from "./files.ts";
import { type Browser, BROWSERS, installationsOn, type Machine } from "./installations.ts";

export type { Machine };

export interface BrowserProfile {
  /** Such as `chrome:Profile 1` or `firefox-snap:default`. */
  id: string;
  browser: Browser;
  /** As the browser shows it. */
  name: string;
  /** The profile's folder. */
  path: string;
  /** The one that the browser's bare name stands for. */
  default: boolean;
  readable: boolean;
}

/** Every browser profile on the machine. Reads no bookmarks. */
export function listProfiles(machine: Machine): BrowserProfile[] {
  const profiles: BrowserProfile[] = [];
  for (const installation of installationsOn(machine)) {
    const { browser, packaging } = installation;
    const prefix = packaging ? `${browser}-${packaging}` : browser;
    for (const [rank, { key, name, path }] of profilesOf(installation).entries()) {
      if (profiles.some((profile) => profile.path === path)) continue;
      const taken = profiles.some(({ id }) => id === `${prefix}:${key}`);
      const id = `${prefix}:${taken ? basename(path) : key}`;
      profiles.push({ id, browser, name, path, default: rank === 0, readable: isReadable(path) });
    }
  }
  return BROWSERS.flatMap((browser) =>
    withOneDefault(profiles.filter((profile) => profile.browser === browser))
  );
}

/** Where a browser is installed twice, as after a move to Snap, the one in use has the default. */
function withOneDefault(profiles: BrowserProfile[]): BrowserProfile[] {
  const [chosen] = profiles.filter((profile) => profile.default)
    .sort((a, b) => lastChange(b.path) - lastChange(a.path));
  return profiles.map((profile) => ({ ...profile, default: profile === chosen }));
}

function lastChange(directory: string): number {
  const times = profileFiles(directory).map((path) => {
    try {
      return Deno.statSync(path).mtime?.getTime() ?? 0;
    } catch {
      return 0;
    }
  });
  return Math.max(...times);
}

/** The profile that an ID names, or a browser's default one. `chrome:Work` finds it by name. */
export function findProfile(machine: Machine, wanted: string): BrowserProfile {
  const profiles = listProfiles(machine);
  const typed = wanted.trim().toLowerCase().replace(/^(?:google|microsoft|mozilla)[ -]/, "");
  const found = profiles.find(({ id }) => id === wanted) ??
    profiles.find(({ id }) => id.toLowerCase() === typed) ??
    profiles.find((profile) => profile.default && profile.browser === typed) ??
    profiles.find(({ id }) => id.startsWith(`${typed}:`)) ??
    profiles.find(({ browser, name }) => `${browser}:${name.toLowerCase()}` === typed);
  if (found) return found;
  const ids = profiles.map(({ id }) => id);
  const hint = suggestion(typed, [...new Set(profiles.map(({ browser }) => browser)), ...ids]);
  throw new UserError(
    `There is no browser profile "${wanted}" on this machine.${hint} ` +
      (ids.length > 0 ? `These were found: ${ids.map(shellQuote).join(", ")}. ` : "") +
      "For a profile kept elsewhere, sync its folder by path, or an HTML export of its bookmarks.",
  );
}
