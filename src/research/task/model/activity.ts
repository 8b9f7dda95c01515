import type { Sentence } from "../../../base/message.ts";
import type { RUN_STATUSES } from "../fields.ts";
import type { Failures } from "./failures.ts";
import type { Usage } from "./task.ts";

export interface Operation extends Failures {
  id: string;
  kind: "search" | "fetch" | "import";
  status: "pending" | "ok" | "partial" | "error" | "unknown_outcome";
  started_at: string;
  finished_at: string | null;
  /** The queries of a search. Each has a question as its target. */
  queries?: { question_id: string; query: string }[];
  /** The question that a fetch or an import serves. */
  question_id?: string;
  urls?: string[];
  charged: Usage;
  source_ids: string[];
  arguments_sha256: string;
  /** An import has no such file, since it is done in one step. */
  outcome_file: string | null;
}

export type RunStatus = typeof RUN_STATUSES[number];

/** A note of work done elsewhere: by the host's own agents, or at a research service. */
export interface ExternalRun {
  id: string;
  provider: string;
  run_id: string;
  status: RunStatus;
  text: string;
  updated_at: string;
  /** The provider has been seen to know the run, so that its ID is final. */
  observed: boolean;
  result: HashedFile | null;
  artifact: HashedFile | null;
}

export interface HashedFile {
  /** Relative to the task folder if it lies there, else absolute. */
  path: string;
  sha256: string;
}

export interface TaskEvent {
  id: string;
  at: string;
  kind: string;
  /** The ID of what it made or changed. */
  subject: string | null;
  detail: object;
}

/** What a batch with an ID gave, kept so that sending it again records nothing twice. */
export interface SavedBatch {
  sha256: string;
  /** A `page`, a `screening` and an `unreachable` have more to say than their ID. */
  results: { index: number; kind: string; id: string | null }[];
  /** The entries that were not saved, while the others were. */
  refused?: { index: number; problem: Sentence }[];
}
