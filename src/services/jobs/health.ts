import { listDirectory } from "../../base/storage/files.ts";
import { plural } from "../../base/text/strings.ts";
import type { Context } from "../../settings/context.ts";
import { examineStore, type StoreHealth } from "../../settings/health.ts";
import { JobFolder, jobsDirectory } from "./job_folder.ts";

/** Whether every job's record opens, and its report still matches its hash. */
export function checkHealth(context: Context): StoreHealth[] {
  const directory = jobsDirectory(context);
  return [examineStore("service runs", directory, () => {
    let count = 0;
    for (const { name } of listDirectory(directory)) {
      const folder = new JobFolder(context, name);
      const job = folder.find();
      if (job?.report_sha256) folder.readReport(job.report_sha256);
      if (job) count++;
    }
    return plural(count, "run");
  })];
}
