import { resolve } from "node:path";
import { inventoryFile, isIntact } from "../task/hashed_files.ts";
import type { Citation, HashedFile } from "../task/model.ts";
import { INVENTORY_FILE } from "../task/store/schema.ts";
import type { Task } from "../task/task.ts";
import { quoteIssues, whyNotLive } from "./rules.ts";

export interface Flaw {
  /** The claim, inventory entry, run or file concerned. */
  id: string;
  message: string;
}

/** Finds the damage that would make any report untrue, whatever the task's status. */
export function evidenceFlaws(task: Task): Flaw[] {
  const flaws: Flaw[] = [];
  const checkQuotes = (id: string, citations: Citation[], cure: string): void => {
    const [issue] = quoteIssues(task, citations);
    if (issue) flaws.push({ id, message: `${id}: ${issue} ${cure}` });
  };
  const checkFile = (id: string, file: HashedFile | null, cure: string): void => {
    if (!file || isIntact(task, file)) return;
    const path = resolve(task.directory, file.path);
    flaws.push({ id, message: `${path} is gone or no longer matches its hash. ${cure}` });
  };

  checkFile(INVENTORY_FILE, inventoryFile(task), "Restore it from a backup.");
  for (const claim of task.claims.all().filter(({ status }) => status === "active")) {
    const fallen = whyNotLive(task, claim);
    if (fallen) flaws.push({ id: claim.id, message: `${fallen} Record its retraction.` });
    else checkQuotes(claim.id, claim.citations, "Or retract the claim.");
  }
  for (const { inventory_id, citations } of task.reviews.all()) {
    checkQuotes(inventory_id, citations, "Or review the entry again.");
  }
  for (const { id, result, artifact } of task.runs.all()) {
    const cure = `Restore it, or record external run ${id} again with its output.`;
    checkFile(id, result, cure);
    checkFile(id, artifact, cure);
  }
  return flaws;
}
