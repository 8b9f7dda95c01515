import type { AttemptSummary } from "./attempt.ts";
import type { Extract } from "./extract.ts";
import type { Reading } from "./waterfall.ts";

export interface ArchiveReport {
  status: "saved" | "disabled" | "not_saved" | "error";
  capture_id?: string;
  manifest_path?: string;
  error?: string;
}

export interface FetchedPage extends Extract {
  body_path: string | null;
  manifest_path: string | null;
  total_characters: number;
  /** Where `read_archive` goes on, if `text` was shortened. */
  next_offset: number | null;
  /** Says that the text may be older than `retrieved_at`. */
  text_age?: string;
}

export interface FetchAttempt extends AttemptSummary {
  /** After several requests, a failure to save or else the first capture. Each page names its own. */
  archive: ArchiveReport;
  /** The provider's reply, if `raw` asked for it. */
  result?: unknown;
  result_omitted?: true;
}

export interface FetchResult extends Omit<Reading, "pages" | "attempts"> {
  pages: FetchedPage[];
  attempts: FetchAttempt[];
  /** Says what was left out, where `next_offset` does not. */
  note?: string;
}
