import { HOW_TO_GET_ACCESS } from "../../base/errors.ts";
import { realPath } from "../../base/storage/files.ts";
import type { Database } from "../../base/storage/sqlite.ts";
import { assertAccess } from "../../formats/browsers/files.ts";
import {
  type BrowserProfile,
  findProfile,
  listProfiles,
  type Machine,
} from "../../formats/browsers/profiles.ts";
import type { Context } from "../../settings/context.ts";
import { sourceIdsAt } from "./registry.ts";
import { readIndex } from "./store.ts";

export interface ListedProfile extends BrowserProfile {
  source_id?: string;
  /** What to do about a profile that is not readable. */
  advice?: string;
}

/** The browser profiles on this machine, with the source that each was synced into. */
export function listBrowsers(context: Context): { profiles: ListedProfile[] } {
  const profiles = readIndex(context, (index) =>
    listProfiles(machineOf(context)).map((profile) => {
      if (!profile.readable) {
        return { ...profile, advice: HOW_TO_GET_ACCESS, ...sourceAt(index, profile.path) };
      }
      return { ...profile, ...sourceAt(index, realPath(profile.path)) };
    }));
  return { profiles };
}

/** The folder of the profile of that ID, or of the default profile of the browser of that name. */
export function findBrowserFolder(context: Context, wanted: string): string {
  const { path } = findProfile(machineOf(context), wanted);
  assertAccess(path);
  return realPath(path);
}

/** The browser whose profile is in a folder, given by its resolved path. */
export function browserAt(context: Context, folder: string): string | undefined {
  return listProfiles(machineOf(context))
    .find(({ readable, path }) => readable && realPath(path) === folder)?.browser;
}

function sourceAt(index: Database, path: string): { source_id?: string } {
  const [source_id] = sourceIdsAt(index, path);
  return source_id ? { source_id } : {};
}

function machineOf({ locations, env }: Context): Machine {
  return { os: Deno.build.os, home: locations.home, env };
}
