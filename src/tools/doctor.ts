import { PROGRAM_VERSION } from "../base/program.ts";
import { Database } from "../base/storage/sqlite.ts";
import { checkHealth as checkVectors } from "../finding/meaning/health.ts";
import { checkHealth as checkLibrary } from "../library/health.ts";
import { type Repair, repairIndex } from "../library/repair.ts";
import { checkHealth as checkPages } from "../pages/health.ts";
import { checkHealth as checkTasks } from "../research/health.ts";
import { checkHealth as checkServiceRuns } from "../services/jobs/health.ts";
import type { Context } from "../settings/context.ts";
import { checkFolders, examineStore, sizeOf, type StoreHealth } from "../settings/health.ts";
import { loadSettings } from "../settings/settings.ts";
import { checkHealth as checkWeb } from "../web/health.ts";
import { checkHealth as checkWiki } from "../wiki/health.ts";

export interface DoctorReport {
  status: "ok" | "problem";
  version: string;
  runtime: { deno: string; target: string };
  sqlite_version: string;
  fts5: boolean;
  database: string;
  config_path: string;
  stores: StoreHealth[];
  repair?: Repair;
}

/** Checks the runtime and every store. Offline, and without `repair` it creates nothing. */
export async function examine(
  context: Context,
  options: { repair: boolean },
): Promise<DoctorReport> {
  const repair = options.repair ? await repairIndex(context) : undefined;
  const { config, database } = context.locations;
  const settings = examineStore(
    "settings",
    config,
    () => `format ${loadSettings(context).schema_version}`,
  );
  // Where the other stores are depends on the settings.
  const checks = settings.status === "problem" ? [checkLibrary] : [
    checkFolders,
    checkLibrary,
    checkWeb,
    checkPages,
    checkTasks,
    checkServiceRuns,
    checkWiki,
    checkVectors,
  ];
  context.progress("Checking every store…");
  const stores = [settings, ...checks.flatMap((check) => check(context))].map(withSize);
  using probe = new Database(":memory:");
  return {
    status: stores.some(({ status }) => status === "problem") ? "problem" : "ok",
    version: PROGRAM_VERSION,
    runtime: { deno: Deno.version.deno, target: Deno.build.target },
    sqlite_version: probe.value<string>("SELECT sqlite_version()")!,
    fts5: probe.value("SELECT sqlite_compileoption_used('ENABLE_FTS5')") === 1,
    database,
    config_path: config,
    stores,
    repair,
  };
}

function withSize(health: StoreHealth): StoreHealth {
  if (health.status === "absent") return health;
  // A database's newest changes are in its write-ahead log.
  return { ...health, bytes: health.bytes ?? sizeOf([health.path, `${health.path}-wal`]) };
}
