import { say, type Sentence, tool } from "../../base/message.ts";
import { plural } from "../../base/text/strings.ts";
import type { Blocker, CoverageRow, QuestionCoverage, RunStatus } from "../task/model.ts";
import type { Task } from "../task/task.ts";
import { evidenceFlaws } from "./integrity.ts";

const MOST_IDS_NAMED = 10;
const MOST_FLAWS_NAMED = 5;
const UNFINISHED: RunStatus[] = ["pending", "queued", "in_progress", "unknown_outcome"];

/** Everything that stands between a task and `completed`. */
export function blockersOf(
  task: Task,
  rows: CoverageRow[],
  questions: QuestionCoverage[],
): Blocker[] {
  const isNothingReviewed = rows.length > 0 && rows.every((row) => row.disposition !== "reviewed");
  return [
    ...blocker(
      "unreviewed_entries",
      rows.filter(({ disposition }) => disposition !== "reviewed" && disposition !== "excluded"),
      ["inventory entry is", "inventory entries are"],
      say`neither reviewed nor excluded; ${tool("research_coverage", { filter: "unreviewed" })}
        lists them`,
    ),
    ...isNothingReviewed ? [NOTHING_REVIEWED] : [],
    ...blocker(
      "incomplete_questions",
      questions.filter(({ complete }) => !complete),
      ["question has", "questions have"],
      "no answer that rests on live claims; record an answer",
    ),
    ...blocker(
      "open_conflicts",
      task.conflicts.all().filter(({ status }) => status === "open"),
      ["conflict is", "conflicts are"],
      "open; record a resolution",
    ),
    ...blocker(
      "pending_operations",
      task.pendingOperations(),
      ["operation is", "operations are"],
      "pending; wait, or record an interruption if its process has died",
    ),
    ...blocker(
      "unfinished_external_runs",
      task.runs.all().filter(({ status }) => UNFINISHED.includes(status)),
      ["external run has", "external runs have"],
      say`no known end; record the outcome as an external_run, or for a service's run call
        ${tool("research_service_status", { refresh: true })}`,
    ),
    ...damagedEvidence(task),
  ];
}

const NOTHING_REVIEWED: Blocker = {
  code: "no_substantive_review",
  count: 1,
  ids: [],
  message: "No inventory entry is reviewed; at least one must be.",
};

function blocker(
  code: Blocker["code"],
  concerned: { id: string }[],
  [one, several]: [string, string],
  predicate: Sentence,
): Blocker[] {
  const count = concerned.length;
  if (count === 0) return [];
  const ids = concerned.slice(0, MOST_IDS_NAMED).map(({ id }) => id);
  return [{ code, count, ids, message: say`${plural(count, one, several)} ${predicate}.` }];
}

function damagedEvidence(task: Task): Blocker[] {
  const flaws = evidenceFlaws(task);
  if (flaws.length === 0) return [];
  const named = flaws.slice(0, MOST_FLAWS_NAMED);
  const more = flaws.length - named.length;
  return [{
    code: "damaged_evidence",
    count: flaws.length,
    ids: flaws.slice(0, MOST_IDS_NAMED).map(({ id }) => id),
    message: named.map(({ message }) => message).join(" ") +
      (more > 0 ? ` There are ${more} more like these.` : ""),
  }];
}
