import type { Cautions } from "../pages/store/saved_text.ts";

export type PageKind = "topic" | "entity";

export interface ClaimReference {
  research_id: string;
  claim_id: string;
}

export interface PageLink {
  page_id: string;
  relation: string;
}

/** A page as its author wrote it. All of it is plain text. */
export interface Page {
  title: string;
  kind: PageKind;
  sections: { heading: string; text: string; claims: ClaimReference[] }[];
  links: PageLink[];
  review: { method: "human" | "model"; reviewer: string; note: string };
}

/** A file by its path from the Wiki's folder, with `/` on every platform. */
export interface HashedFile {
  path: string;
  sha256: string;
}

export interface RevisionFiles {
  revision: number;
  record: HashedFile;
  markdown: HashedFile;
}

/** A link, with the revision that its target had when the link was written. */
export interface PinnedLink extends PageLink, RevisionFiles {
  title: string;
}

export interface Citation extends Cautions {
  source_id: string;
  url: string;
  title: string | null;
  quote: string;
  provider: string;
  retrieved_at: string;
  origin: "fetched" | "supplied";
  evidence_kind: string;
  provenance: object | null;
  inventory_ids: string[];
  bookmark_refs: object[];
  files: { text: HashedFile; manifest: HashedFile | null; response: HashedFile | null };
}

/** A claim as it stood when the page was written. */
export interface Evidence extends ClaimReference {
  statement: string;
  confidence: string;
  inference: boolean;
  citations: Citation[];
}

/** One immutable revision. */
export interface PageRecord {
  format_version: number;
  page_id: string;
  revision: number;
  updated_at: string;
  change_note: string;
  page: Page;
  previous: RevisionFiles | null;
  links: PinnedLink[];
  evidence: Evidence[];
}

export function claimKey({ research_id, claim_id }: ClaimReference): string {
  return `${research_id}/${claim_id}`;
}

/** Each claim that a page cites, once, in the order of first use. */
export function claimsOf(page: Page): ClaimReference[] {
  const all = page.sections.flatMap((section) => section.claims);
  return [...new Map(all.map((claim) => [claimKey(claim), claim])).values()];
}

/** What search reads: the title, the headings and the text. */
export function proseOf({ title, sections }: Page): string {
  return [title, ...sections.flatMap(({ heading, text }) => [heading, text])].join("\n");
}
