import type { BookmarkRef } from "./inventory.ts";

export interface Question {
  id: string;
  question: string;
  status: "open" | "answered" | "unresolved";
  answer: string | null;
  claim_ids: string[];
  gap: string | null;
  /** The answer rested on a claim that has since fallen. */
  needs_revision: boolean;
}

export type Verdict = "unreviewed" | "accepted" | "rejected" | "uncertain";

/** One try at reading one URL, with or without text. Files are relative to the task folder. */
export interface Source {
  id: string;
  question_id: string;
  operation_id: string;
  url: string;
  provider: string;
  retrieved_at: string;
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

/** A trimmed quote that occurred verbatim in the source's saved text when it was recorded. */
export interface Citation {
  source_id: string;
  quote: string;
}

export interface Claim {
  id: string;
  question_id: string;
  statement: string;
  citations: Citation[];
  confidence: "low" | "medium" | "high";
  inference: boolean;
  status: "active" | "retracted";
  /** Why it was retracted. */
  retraction: string | null;
}

export interface Conflict {
  id: string;
  claim_ids: string[];
  text: string;
  status: "open" | "resolved";
  /** Stays when the conflict is reopened. */
  resolution: { claim_ids: string[]; text: string } | null;
}

export type Disposition = "reviewed" | "excluded" | "blocked";

export interface InventoryReview {
  inventory_id: string;
  disposition: Disposition;
  text: string;
  question_ids: string[];
  source_ids: string[];
  claim_ids: string[];
  citations: Citation[];
  reason_code?: "out_of_scope" | "non_content" | "private";
}
