import { isAbsolute } from "node:path";
import { UserError } from "../../base/errors.ts";
import { realPath } from "../../base/storage/files.ts";
import { shellQuote } from "../../base/text/strings.ts";
import { findQuote } from "../../pages/quotes.ts";
import { assertAgentMayWrite } from "../../settings/agent_guard.ts";
import type { Context } from "../../settings/context.ts";
import { expandHome } from "../../settings/locations.ts";
import { inventoryFile, isIntact } from "../task/hashed_files.ts";
import { holdsTask, taskDirectory } from "../task/locate.ts";
import type { Citation, HashedFile } from "../task/model.ts";
import { STATE_FILE } from "../task/store/schema.ts";
import { Task } from "../task/task.ts";

export interface VerificationProblem {
  message: string;
  /** Relative to the task folder. */
  file: string | null;
  claim_id?: string;
  inventory_id?: string;
  source_id?: string;
}

export interface Verification {
  status: "ok" | "failed";
  research_id: string;
  directory: string;
  checked: { sources: number; quotes: number; quotes_from_supplied_text: number };
  problem_count: number;
  problems: VerificationProblem[];
}

type Quotation = Citation & Pick<VerificationProblem, "claim_id" | "inventory_id">;

const DAMAGED = "is gone or no longer matches its hash";

/** Checks every saved text against its hash, and every quote against its text. Changes nothing. */
export function verifyTask(
  context: Context,
  which: { research_id?: string; directory?: string },
): Verification {
  using task = Task.open(directoryOf(context, which), context.now);
  context.progress("Checking the saved texts and quotes");
  return task.read(() => {
    const sources = task.sources.all().filter(({ sha256 }) => sha256 !== null);
    const quotations = quotationsOf(task);
    const supplied = new Set(
      sources.filter((each) => each.origin === "supplied").map(({ id }) => id),
    );
    const problems = [
      ...quotations.flatMap((quotation) => quoteProblems(task, quotation)),
      ...sources.filter((source) => !task.texts.isIntact(source)).map(({ id, body_file }) => (
        { message: `The saved text of ${id} ${DAMAGED}.`, file: body_file, source_id: id }
      )),
      ...ownFiles(task).filter((file) => !isIntact(task, file))
        .map(({ path }) => ({ message: `${path} ${DAMAGED}.`, file: path })),
    ];
    return {
      status: problems.length === 0 ? "ok" : "failed",
      research_id: task.id,
      directory: task.directory,
      checked: {
        sources: sources.length,
        quotes: quotations.length,
        quotes_from_supplied_text: quotations.filter((each) => supplied.has(each.source_id)).length,
      },
      problem_count: problems.length,
      problems,
    };
  });
}

function directoryOf(
  context: Context,
  { research_id, directory }: { research_id?: string; directory?: string },
): string {
  if ((research_id === undefined) === (directory === undefined)) {
    throw new UserError("Give exactly one of research_id and directory.");
  }
  if (research_id !== undefined) return taskDirectory(context, research_id);
  const path = realPath(expandHome(directory!, context.locations.home));
  // Opening a task can write: it rolls back what a killed process left half done.
  assertAgentMayWrite(context, path, `bookmark-research research verify ${shellQuote(path)}`);
  if (holdsTask(path)) return path;
  throw new UserError(
    `${path} is not a task folder: it has no ${STATE_FILE}. Name the folder that holds report.md.`,
  );
}

function quotationsOf(task: Task): Quotation[] {
  return [
    ...task.claims.all()
      .flatMap(({ id, citations }) => citations.map((citation) => ({ ...citation, claim_id: id }))),
    ...task.reviews.all().flatMap(({ inventory_id, citations }) =>
      citations.map((citation) => ({ ...citation, inventory_id }))
    ),
  ];
}

function quoteProblems(task: Task, { quote, ...where }: Quotation): VerificationProblem[] {
  const source = task.sources.require(where.source_id);
  const text = task.texts.read(source);
  if (text !== undefined && findQuote(text, quote)) return [];
  const who = where.claim_id ? `Claim ${where.claim_id}` : `The review of ${where.inventory_id}`;
  const fault = text === undefined ? DAMAGED : "does not hold the quote";
  const message = `${who} quotes ${source.id}, whose saved text ${fault}.`;
  return [{ message, file: source.body_file, ...where }];
}

/** An artifact outside the folder does not travel with a copy, so only finishing checks those. */
function ownFiles(task: Task): HashedFile[] {
  const ofRuns = task.runs.all().flatMap(({ result, artifact }) => [result, artifact]);
  return [inventoryFile(task), ...ofRuns].filter((file) => file !== null)
    .filter(({ path }) => !isAbsolute(path));
}
