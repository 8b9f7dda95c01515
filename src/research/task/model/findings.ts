import type { Caveat } from "../../../pages/store/saved_text.ts";
import type { BookmarkRef } from "./inventory.ts";

export interface Question {
  id: string;
  question: string;
  status: "open" | "answered" | "unresolved";
  answer: string | null;
  claim_ids: string[];
  gap: string | null;
  /** The answer rested on a claim that is no longer live. */
  needs_revision: boolean;
}

export type Verdict = "unreviewed" | "accepted" | "rejected" | "uncertain";

/** One try at reading one URL, with or without text. Files are relative to the task folder. */
export interface Source {
  id: string;
  question_id: string;
  /** Null if a `page` record copied the text from the saved pages. */
  operation_id: string | null;
  url: string;
  provider: string;
  /** When the text was read from the web. For a page saved earlier, that is before the task began. */
  retrieved_at: string;
  /** The date that the reader gave for the page's publication, in the reader's own form. */
  published_at?: string;
  title: string | null;
  extraction_status: string;
  content_kind: string | null;
  evidence_kind: "page" | "local_document" | "external_report";
  /** `supplied` text came from the caller: we did not fetch it and cannot vouch for it. */
  origin: "fetched" | "supplied";
  completeness: "unknown";
  possibly_truncated: boolean;
  /** Why the text may not be the page's content. */
  suspect?: string;
  split_from_batch?: boolean;
  /** Set if the text was copied from the pages already saved: what was known about it there. */
  saved_caveats?: Caveat[];
  sha256: string | null;
  body_file: string | null;
  manifest_file: string | null;
  response_file: string | null;
  /** What the caller said of supplied text. Its manifest holds all the rest. */
  provenance?: Provenance;
  inventory_ids: string[];
  bookmark_refs: BookmarkRef[];
  review: { verdict: Verdict; text: string | null };
}

export interface Provenance {
  kind: "page" | "archived_page" | "local_document" | "external_report";
  provider?: string;
  run_id?: string;
  retrieved_at?: string;
  published_at?: string;
  crawled_at?: string;
}

/** A stretch of a source's saved text, exactly as it stood there when it was recorded. */
export interface Citation {
  source_id: string;
  quote: string;
}

export interface Claim {
  id: string;
  /** The first question that it serves. `questionsOf` gives them all. */
  question_id: string;
  /** All the questions that it serves. This is set only if there are several. */
  question_ids?: string[];
  statement: string;
  citations: Citation[];
  /** `medium` where the agent stated none. `statedConfidence` tells the two apart. */
  confidence: "low" | "medium" | "high";
  confidence_stated?: true;
  /** The agent's own name for it. */
  ref?: string;
  inference: boolean;
  status: "active" | "retracted";
  /** Why it was retracted. */
  retraction: string | null;
}

export interface Conflict {
  id: string;
  claim_ids: string[];
  text: string;
  ref?: string;
  status: "open" | "resolved";
  /** Stays when the conflict is reopened. */
  resolution: { claim_ids: string[]; text: string } | null;
}

export type Disposition = "reviewed" | "excluded" | "blocked";

export interface InventoryReview {
  inventory_id: string;
  disposition: Disposition;
  /** May be empty, where the claims or the bulk exclusion say all that there is to say. */
  text: string;
  question_ids: string[];
  source_ids: string[];
  claim_ids: string[];
  citations: Citation[];
  reason_code?: ReasonCode;
  /** Set if a `page` record made this review. */
  outcome?: PageOutcome;
  /** With `screened` and `unreachable`: the bulk exclusion that settled the entry. */
  exclusion_id?: string;
  /** The text that was searched. It lies among the saved pages, and is not copied into the task. */
  screened_text?: { sha256: string; retrieved_at: string };
  /** Our last try at an unreachable page. */
  failed_read?: { code: string; at: string };
}

export type PageOutcome = "relevant" | "nothing_relevant" | "wrong_page";

/** The agent gives the first three. Only the program gives the others, once it has checked them. */
export type ReasonCode = "out_of_scope" | "non_content" | "private" | "screened" | "unreachable";

/** One record that excluded many entries. Their reviews name it by `exclusion_id`. */
export type BulkExclusion = Screening | Unreachable;

interface Exclusion {
  id: string;
  text: string;
  /** How many entries it settled. A later review may have replaced some of those. */
  settled: number;
}

export interface Screening extends Exclusion {
  kind: "screening";
  queries: string[];
  /** How many entries of the whole inventory matched any query. */
  matching: number;
  /** The screened entries whose text is mostly in a script that no query uses. */
  in_other_script: string[];
}

export interface Unreachable extends Exclusion {
  kind: "unreachable";
}
