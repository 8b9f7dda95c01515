// A backup is a gzipped tar file: `backup.json`, then the data folder under `data/`, then
// `end.json`. gzip's checksum covers every byte, and the last entry shows that nothing is missing.
import { join } from "node:path";
import type { Locations } from "../../settings/locations.ts";

export const BACKUP_FORMAT = "bookmark-research-backup";
export const BACKUP_FORMAT_VERSION = 1;

export const FIRST_ENTRY = "backup.json", LAST_ENTRY = "end.json";
export const DATA_PREFIX = "data/";

export interface Heading {
  format: typeof BACKUP_FORMAT;
  format_version: number;
  program_version: string;
  created_at: string;
}

export interface LeftOut {
  what: string;
  path: string;
}

export interface Ending {
  files: number;
  bytes: number;
  left_out: LeftOut[];
}

/** The folder in which a restore unpacks, and the start of the name of one that it sets aside. */
export const UNPACKING_FOLDER = ".restoring", SET_ASIDE_PREFIX = "before-restore-";

/** What belongs to this machine. A backup leaves it out, and a restore leaves it as it is. */
export function machinePaths({ data, config, credentials }: Locations): string[] {
  const names = ["installations", "readiness", "cooldowns", "index.sqlite3.writer"];
  const files = [config, credentials].flatMap((file) => [file, `${file}.lock`]);
  return [...files, ...[...names, UNPACKING_FOLDER].map((name) => join(data, name))];
}
