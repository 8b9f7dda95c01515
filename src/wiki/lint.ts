import { say, tool } from "../base/message.ts";
import { pageOf } from "../base/results/paging.ts";
import { groupDigits } from "../base/text/strings.ts";
import { lostQuotes } from "../research/update/newer_texts.ts";
import type { Context } from "../settings/context.ts";
import { CitedTasks } from "./cited_tasks.ts";
import { CATALOG_FILE, renderCatalog } from "./reader_files.ts";
import type { PageRecord } from "./record.ts";
import { type Issue, issue, refusalOf, validateRecord } from "./validation.ts";
import { Wiki } from "./wiki.ts";

const PAGES_BETWEEN_REPORTS = 100;

export interface LintRequest {
  page_id?: string;
  offset: number;
}

export interface LintReport {
  /** This reflects all the issues, and not only those on this page of the list. */
  status: "ok" | "error";
  pages_checked: number;
  /** Errors first. */
  issues: Issue[];
  total: number;
  next_offset: number | null;
  semantic_support: "not_scored";
}

/** Validates one page or all of them, and checks the hashes of every earlier revision. */
export async function lintWiki(
  context: Context,
  { page_id, offset }: LintRequest,
): Promise<LintReport> {
  const wiki = Wiki.open(context);
  using tasks = new CitedTasks(context, wiki.folder);
  const pageIds = page_id ? [page_id] : wiki.pages.map((entry) => entry.page_id);
  const checked = pageIds.map((id, done) => {
    if (done > 0 && done % PAGES_BETWEEN_REPORTS === 0) {
      context.progress(`Checked ${groupDigits(done)} of ${groupDigits(pageIds.length)} pages`);
    }
    return checkPage(wiki, tasks, id);
  });
  const found = [
    ...checked.flatMap(({ issues }) => issues),
    ...await outdatedQuotes(context, checked.flatMap(({ latest }) => latest ?? [])),
    ...page_id ? [] : catalogIssues(wiki),
  ];

  const { error = [], warning = [] } = Object.groupBy(found, ({ severity }) => severity);
  const { rows: issues, ...paging } = pageOf(
    [...error, ...warning],
    { offset, limit: Infinity },
  );
  return {
    status: error.length > 0 ? "error" : "ok",
    pages_checked: pageIds.length,
    issues,
    ...paging,
    semantic_support: "not_scored",
  };
}

function checkPage(
  wiki: Wiki,
  tasks: CitedTasks,
  pageId: string,
): { issues: Issue[]; latest?: PageRecord } {
  const issues: Issue[] = [];
  let latest: PageRecord | undefined;
  const fault = refusalOf(() =>
    wiki.history(pageId).forEach(({ record }, age) => {
      if (age > 0) return;
      latest = record;
      issues.push(...validateRecord(wiki, tasks, record).issues);
    })
  );
  return { issues: fault ? [...issues, issue(pageId, "artifact_error", fault)] : issues, latest };
}

async function outdatedQuotes(context: Context, records: PageRecord[]): Promise<Issue[]> {
  const quotes = records.flatMap(({ page_id, evidence }) =>
    evidence.flatMap(({ research_id, claim_id, citations }) =>
      citations.map(({ url, quote, retrieved_at, files: { text: { sha256 } } }) => (
        { page_id, research_id, claim_id, url, quote, retrieved_at, sha256 }
      ))
    )
  );
  return (await lostQuotes(context, quotes)).map(({ quoted, newer_retrieved_at }) => {
    const { page_id, research_id, claim_id, url } = quoted;
    const message = say`The text of ${url} that was saved on ${newer_retrieved_at.slice(0, 10)} no
      longer has the quote of claim ${claim_id}. Call ${tool("research_update", { research_id })},
      and write the page again from the new task.`;
    return { ...issue(page_id, "quote_not_in_newer_text", message), research_id, claim_id };
  });
}

function catalogIssues(wiki: Wiki): Issue[] {
  if (wiki.entries.size === 0) return [];
  const catalog = wiki.folder.read(CATALOG_FILE);
  if (catalog === renderCatalog(wiki).toWellFormed()) return [];
  const cure = say`The next ${tool("wiki_write")} repairs it.`;
  return [
    catalog === undefined
      ? issue(null, "catalog_missing", say`${CATALOG_FILE} is missing. ${cure}`)
      : issue(null, "catalog_stale", say`${CATALOG_FILE} is out of date. ${cure}`),
  ];
}
