import { dirname, isAbsolute, join, resolve } from "node:path";
import { UserError } from "../base/errors.ts";
import { PROGRAM_NAME } from "../base/program.ts";

/** Reads an environment variable. An empty one counts as unset. */
export type Environment = (name: string) => string | undefined;

export interface Locations {
  home: string;
  config: string;
  credentials: string;
  data: string;
  database: string;
  /** Pins the task root: new tasks go there, and only it is listed. */
  researchRoot?: string;
  /** Replaces the `wiki.directory` setting. */
  wikiRoot?: string;
}

export type LocationOverrides = Partial<
  Pick<Locations, "config" | "database" | "researchRoot" | "wikiRoot">
>;

/** Where everything lives: by flag, else by environment, else by the platform's convention. */
export function resolveLocations(
  env: Environment,
  overrides: LocationOverrides = {},
  os: typeof Deno.build.os = Deno.build.os,
): Locations {
  const windows = os === "windows";
  const home = (windows ? env("USERPROFILE") : undefined) ?? env("HOME") ?? "";
  const chosen = (path: string | undefined): string | undefined =>
    path === undefined ? undefined : resolve(expandHome(path, home));
  const conventional = (xdgName: string, windowsName: string, inHome: string): string =>
    underFirst(xdgName, env, windows && env(windowsName), join(home, inHome));

  const config = chosen(overrides.config ?? env("BOOKMARK_RESEARCH_CONFIG")) ??
    join(conventional("XDG_CONFIG_HOME", "APPDATA", ".config"), "settings.json");
  const data = chosen(env("BOOKMARK_RESEARCH_DATA_DIR")) ??
    conventional("XDG_DATA_HOME", "LOCALAPPDATA", ".local/share");
  return {
    home,
    config,
    credentials: chosen(env("BOOKMARK_RESEARCH_CREDENTIALS")) ??
      join(dirname(config), "credentials.json"),
    data,
    database: chosen(overrides.database) ?? usualIndex(data),
    researchRoot: chosen(overrides.researchRoot),
    wikiRoot: chosen(overrides.wikiRoot),
  };
}

/** Where the bookmark index lies unless `--db` names another. */
export function usualIndex(data: string): string {
  return join(data, "index.sqlite3");
}

/**
 * The folder for what can be downloaded again. It is no part of `Locations`, so that the many
 * commands that never use it also work where HOME is not set.
 */
export function cacheFolder(env: Environment, home: string, os = Deno.build.os): string {
  const windows = os === "windows";
  return underFirst("XDG_CACHE_HOME", env, windows && env("LOCALAPPDATA"), join(home, ".cache"));
}

function underFirst(
  xdgName: string,
  env: Environment,
  ...others: (string | false | undefined)[]
): string {
  const base = [env(xdgName), ...others].find((path) => path && isAbsolute(path));
  if (base) return join(base, PROGRAM_NAME);
  throw new UserError(`HOME is not set, so there is no place for our files. Set it or ${xdgName}.`);
}

const HOME_PREFIX = /^~(?=$|[\\/])/;

export function expandHome(path: string, home: string): string {
  return home && HOME_PREFIX.test(path) ? join(home, path.slice(1)) : path;
}

/** Whether a path means the same from any working directory. */
export function isAnchored(path: string): boolean {
  return isAbsolute(path) || HOME_PREFIX.test(path);
}
