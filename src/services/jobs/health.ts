import { listDirectory } from "../../base/storage/files.ts";
import { plural } from "../../base/text/strings.ts";
import type { Context } from "../../settings/context.ts";
import { examineStore, type StoreHealth } from "../../settings/health.ts";
import { RunFolder, runsDirectory } from "./run_folder.ts";

/** Whether every run's record opens, and its report still matches its hash. */
export function checkHealth(context: Context): StoreHealth[] {
  const directory = runsDirectory(context);
  return [examineStore("service runs", directory, () => {
    let count = 0;
    for (const { name } of listDirectory(directory)) {
      const folder = new RunFolder(context, name);
      const run = folder.find();
      if (run?.report_sha256) folder.readReport(run.report_sha256);
      if (run) count++;
    }
    return plural(count, "run");
  })];
}
