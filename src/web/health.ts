import { plural } from "../base/text/strings.ts";
import type { Context } from "../settings/context.ts";
import { describeCredentials } from "../settings/credentials.ts";
import { examineStore, type StoreHealth } from "../settings/health.ts";

/** Checks the file that holds the providers' keys. */
export function checkHealth(context: Context): StoreHealth[] {
  const path = context.locations.credentials;
  return [examineStore("credentials", path, () => countSavedKeys(context))];
}

function countSavedKeys(context: Context): string {
  const states = Object.values(describeCredentials({ ...context, env: () => undefined }));
  return plural(states.filter(({ configured }) => configured).length, "key");
}
