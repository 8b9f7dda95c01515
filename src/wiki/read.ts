import { UserError } from "../base/errors.ts";
import { listsFrom, pageOf, type PageRequest } from "../base/results/paging.ts";
import type { Context } from "../settings/context.ts";
import { CitedTasks } from "./cited_tasks.ts";
import type { PageRecord } from "./record.ts";
import { validateRecord, type Validation } from "./validation.ts";
import { type Artifacts, type IndexEntry, Wiki } from "./wiki.ts";

export interface PageReading
  extends Pick<PageRecord, "page_id" | "revision" | "updated_at" | "change_note"> {
  current_revision: number;
  validation: Validation;
  artifacts: Artifacts;
  page: PageRecord["page"];
  evidence: PageRecord["evidence"];
  next_offset: number | null;
  /** Present when this is not the whole page. */
  partial?: string;
}

export interface ReadRequest {
  page_id: string;
  revision?: number;
  offset: number;
}

export const PARTIAL_PAGE_NOTE =
  "This is part of the page. Follow next_offset for the other issues, sections, " +
  "links and evidence. What is marked truncated is whole in artifacts.record_file. " +
  "wiki_write replaces the whole page, so gather all of it first.";

export interface PageList {
  pages: Pick<IndexEntry, "page_id" | "title" | "kind" | "revision" | "updated_at">[];
  total: number;
  next_offset: number | null;
}

/** One revision of a page, by default the current one, judged against the present evidence. */
export function getPage(context: Context, request: ReadRequest): PageReading {
  const whole = readRevision(context, request.page_id, request.revision);
  return request.offset === 0 ? whole : partOf(whole, request.offset);
}

function readRevision(context: Context, pageId: string, revision?: number): PageReading {
  const wiki = Wiki.open(context);
  const current = wiki.entry(pageId).revision;
  const wanted = revision ?? current;
  const found = wiki.history(pageId).find(({ files }) => files.revision <= wanted);
  if (found?.files.revision !== wanted) {
    throw new UserError(`"${pageId}" has no revision ${wanted}. Its latest is ${current}.`);
  }
  const { record, files } = found;
  using tasks = new CitedTasks(context, wiki.folder);
  return {
    page_id: pageId,
    revision: wanted,
    current_revision: current,
    updated_at: record.updated_at,
    change_note: record.change_note,
    validation: validateRecord(wiki, tasks, record),
    artifacts: wiki.artifacts(files),
    page: record.page,
    evidence: record.evidence,
    next_offset: null,
  };
}

/** The issues, sections, links and evidence from `offset` on, in the shape of the whole page. */
function partOf(whole: PageReading, offset: number): PageReading {
  const { validation, page } = whole;
  const { issues, sections, links, evidence } = listsFrom({
    issues: validation.issues,
    sections: page.sections,
    links: page.links,
    evidence: whole.evidence,
  }, offset);
  return {
    ...whole,
    validation: { ...validation, issues },
    page: { ...page, sections, links },
    evidence,
    partial: PARTIAL_PAGE_NOTE,
  };
}

export function listPages(context: Context, request: PageRequest): PageList {
  const all = Wiki.open(context).pages.map(({ page_id, title, kind, revision, updated_at }) => (
    { page_id, title, kind, revision, updated_at }
  ));
  const { rows: pages, ...paging } = pageOf(all, request);
  return { pages, ...paging };
}
