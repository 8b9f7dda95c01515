import { UserError } from "../../base/errors.ts";
import { hashJson, sha256 } from "../../base/hash.ts";
import { Message, say, typedAs } from "../../base/message.ts";
import { writeAtomically } from "../../base/storage/files.ts";
import { formatJson } from "../../base/storage/json.ts";
import { measureCoverage, summaryOf, tallyOf } from "../checks/coverage.ts";
import { Refs } from "../records/refs.ts";
import { type Artifacts, artifactsOf } from "../task/artifacts.ts";
import type { Blocker, Conclusion, Coverage, CoverageSummary, FinalStatus } from "../task/model.ts";
import { REPORT_FILES } from "../task/store/schema.ts";
import type { Task } from "../task/task.ts";
import { renderHtml } from "./html.ts";
import { renderMarkdown } from "./markdown.ts";
import { Outline } from "./outline.ts";
import { gatherReportData, type ReportData } from "./report_data.ts";

export type FinishRequest = Pick<Conclusion, "status" | "summary" | "limitations">;

export interface FinishResult extends Pick<CoverageSummary, "reading" | "cautions"> {
  research_id: string;
  status: FinalStatus;
  /** Such as "completed: 20 read, 1,254 screened, 26 unreachable". */
  outcome: string;
  artifacts: Artifacts;
  coverage: CoverageSummary;
  replayed: boolean;
}

/**
 * Checks that the task may finish, writes the reports and closes it. Repeating the same request
 * changes nothing.
 */
export function finishTask(task: Task, given: FinishRequest): FinishResult {
  return task.write(() => {
    const refs = new Refs(task);
    const request = {
      status: given.status,
      summary: refs.cite(given.summary),
      limitations: given.limitations.map((limitation) => refs.cite(limitation)),
    };
    const { conclusion } = task.state;
    const replayed = conclusion !== null &&
      hashJson({ ...conclusion, ...request }) === hashJson(conclusion);
    if (!replayed) task.assertActive();
    const coverage = measureCoverage(task);
    assertMayFinish(request.status, coverage.completion_blockers);
    if (!replayed) conclude(task, request, coverage);
    return {
      research_id: task.id,
      status: request.status,
      outcome: request.status + (coverage.items.length > 0 ? `: ${tallyOf(coverage)}` : ""),
      reading: coverage.reading,
      cautions: coverage.cautions,
      artifacts: artifactsOf(task),
      coverage: summaryOf(coverage),
      replayed,
    };
  });
}

function assertMayFinish(status: FinalStatus, blockers: Blocker[]): void {
  const isDamage = ({ code }: Blocker): boolean => code === "damaged_evidence";
  const standing = status === "completed" ? blockers : blockers.filter(isDamage);
  if (standing.length === 0) return;
  const reasons = standing.map((blocker) => {
    const { message, ids, count } = blocker;
    const named = ids.join(", ") + (count > ids.length ? ", …" : "");
    return say`- ${message}${ids.length === 0 || isDamage(blocker) ? "" : ` (${named})`}`;
  });
  const otherwise = standing.some(isDamage)
    ? []
    : [say`Or finish with ${typedAs("status: incomplete", "--status incomplete")}.`];
  const heading = `The task cannot finish as ${status}, and nothing was written:`;
  throw new UserError(Message.join([heading, ...reasons, ...otherwise], "\n"));
}

function conclude(task: Task, request: FinishRequest, coverage: Coverage): void {
  const coverageJson = formatJson({ research_id: task.id, ...coverage });
  const coverage_file = `coverage-${sha256(coverageJson).slice(0, 16)}.json`;
  const conclusion = { ...request, finished_at: task.now(), coverage_file };
  const data = gatherReportData(task, conclusion, coverage);
  // The files are written first. After a crash the task is then still active, and finishing it
  // again rewrites them.
  writeAtomically(task.path(coverage_file), coverageJson);
  writeAtomically(task.path(REPORT_FILES.sources), formatJson(sourcesDocument(data)));
  const outline = new Outline(data);
  writeAtomically(task.path(REPORT_FILES.report_html), renderHtml(outline));
  writeAtomically(task.path(REPORT_FILES.report), renderMarkdown(outline));
  task.update({ status: request.status, conclusion });
  task.log("finish", null, request);
}

function sourcesDocument(data: ReportData): object {
  const { plan, conclusion, coverage, inventory: _inventory, textOf: _textOf, ...records } = data;
  const limitations = [...conclusion.limitations, ...data.earlier_limitations];
  return {
    format_version: 1,
    ...plan,
    ...conclusion,
    limitations,
    coverage: summaryOf(coverage),
    ...records,
  };
}
