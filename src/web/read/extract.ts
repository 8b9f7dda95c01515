import { sha256 } from "../../base/hash.ts";
import type { LinkStatus } from "../../base/link_status.ts";
import {
  detectNonContent,
  detectSuspicion,
  type NonContent,
  type Suspicion,
} from "../../base/text/non_content.ts";
import { clip, oneLine } from "../../base/text/strings.ts";
import type { ProviderName } from "../../settings/schema.ts";
import type { PageRecord } from "../providers/provider.ts";
import { MAX_URL_CHARACTERS } from "./schema.ts";

export type ExtractionStatus =
  | "extracted"
  | "no_extract"
  | NonContent
  | "provider_error"
  | "conflicting_provider_results"
  | "unrecognized_or_not_returned"
  | "request_failed"
  | "withheld";

export type ReaderName = ProviderName | "direct";

/** What one attempt made of one URL. */
export interface Extract {
  url: string;
  returned_url: string | null;
  provider: ReaderName | null;
  title: string | null;
  text: string | null;
  extraction_status: ExtractionStatus;
  content_kind: "direct_extracted_text" | "provider_extracted_text" | "provider_excerpts" | null;
  /** No provider can vouch that it saw the whole page. */
  completeness: "unknown";
  possibly_truncated: boolean;
  retrieved_at: string;
  provider_published_at: string | null;
  provider_crawled_at: string | null;
  provider_author: string | null;
  provider_error: string | null;
  sha256: string | null;
  suspect?: Suspicion;
  split_from_batch?: true;
  /** Why there is no text, where the status alone does not say. */
  reason?: string;
  /** What a direct read found of the link. */
  link_status?: LinkStatus;
}

export type Origin = Pick<Extract, "url" | "provider" | "retrieved_at">;

const MAX_LABEL_CHARACTERS = 500;
// Providers trim what they cut, so text that reached a limit can come back a little under it.
const TRUNCATION_MARGIN = 2;

/** An outcome without text. */
export function withoutText(origin: Origin, status: ExtractionStatus, error?: string): Extract {
  return {
    url: origin.url,
    returned_url: null,
    provider: origin.provider,
    title: null,
    text: null,
    extraction_status: status,
    content_kind: null,
    completeness: "unknown",
    possibly_truncated: false,
    retrieved_at: origin.retrieved_at,
    provider_published_at: null,
    provider_crawled_at: null,
    provider_author: null,
    provider_error: error ?? null,
    sha256: null,
  };
}

/** Judges what a reply says of one URL, given the reply's records for that URL. */
export function extractFrom(own: PageRecord[], origin: Origin, appliedLimit?: number): Extract {
  if (own.length === 0) return withoutText(origin, "unrecognized_or_not_returned");
  const bodies = new Set(own.map(({ text }) => text?.trim()).filter(Boolean));
  if (bodies.size > 1) return withoutText(origin, "conflicting_provider_results");
  const record = own.find(({ error }) => error) ?? own.find(({ text }) => text?.trim()) ?? own[0]!;
  return judge(record, origin, appliedLimit);
}

/**
 * Ranks an extract. Full text is best, then suspect text, excerpts, an identified failure, and no
 * answer.
 */
export function qualityOf(extract: Extract): number {
  if (resolves(extract)) return extract.suspect ? 3 : 4;
  if (extract.text !== null) return 2;
  const unanswered = ["unrecognized_or_not_returned", "request_failed"];
  return unanswered.includes(extract.extraction_status) ? 0 : 1;
}

/** Whether this counts as having read the page. Excerpts do not. */
export function resolves({ content_kind }: Extract): boolean {
  return content_kind !== null && content_kind !== "provider_excerpts";
}

function judge(record: PageRecord, origin: Origin, appliedLimit = Infinity): Extract {
  const isFull = Boolean(record.text?.trim());
  const text = (isFull ? record.text! : record.excerpts ?? "").toWellFormed();
  const title = label(record.title);
  const status = record.error
    ? "provider_error"
    : detectNonContent(title ?? "", text) ?? (text.trim() ? "extracted" : "no_extract");
  const described = {
    ...withoutText(origin, status, record.error),
    returned_url: clip(record.url, MAX_URL_CHARACTERS),
    title,
    provider_published_at: label(record.publishedAt),
    provider_author: label(record.author),
  };
  if (status !== "extracted") return described;

  const suspect = isFull && (record.suspect ?? detectSuspicion(title ?? "", text));
  return {
    ...described,
    text,
    content_kind: isFull ? "provider_extracted_text" : "provider_excerpts",
    // A provider may count its limit in UTF-16 units, so the length is compared in those. There are
    // never fewer units than characters.
    possibly_truncated: record.truncated || text.length >= appliedLimit - TRUNCATION_MARGIN,
    sha256: sha256(text),
    ...suspect && { suspect },
    ...record.split && { split_from_batch: true },
  };
}

function label(text = ""): string | null {
  return clip(oneLine(text), MAX_LABEL_CHARACTERS) || null;
}
