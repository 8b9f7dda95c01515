import { realPath } from "../../base/storage/files.ts";
import {
  type BrowserProfile,
  findProfile,
  listProfiles,
  type Machine,
} from "../../formats/browsers/profiles.ts";
import type { Context } from "../../settings/context.ts";
import { sourceIdsAt } from "../sources/registry.ts";
import { readIndex } from "../sources/store.ts";

export interface ListedProfile extends BrowserProfile {
  source_id?: string;
}

/** The browser profiles on this machine, with the source that each was synced into. */
export function listBrowsers(context: Context): { profiles: ListedProfile[] } {
  const profiles = readIndex(context, (index) =>
    listProfiles(machineOf(context)).map((profile) => {
      const [source_id] = sourceIdsAt(
        index,
        profile.readable ? realPath(profile.path) : profile.path,
      );
      return { ...profile, ...source_id && { source_id } };
    }));
  return { profiles };
}

/** The profile of that ID, or the default profile of the browser of that name. */
export function findBrowser(context: Context, wanted: string): BrowserProfile {
  return findProfile(machineOf(context), wanted);
}

function machineOf({ locations, env }: Context): Machine {
  return { os: Deno.build.os, home: locations.home, env };
}
