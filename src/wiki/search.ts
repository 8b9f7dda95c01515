import { UserError } from "../base/errors.ts";
import { pageAt, type PageRequest } from "../base/results/paging.ts";
import { fold } from "../base/text/fold.ts";
import { stretchAround } from "../base/text/snippet.ts";
import type { Context } from "../settings/context.ts";
import { CitedTasks } from "./cited_tasks.ts";
import { type PageKind, proseOf } from "./record.ts";
import { isStale, refusalOf, validateRecord, type Validation } from "./validation.ts";
import { type Artifacts, type IndexEntry, Wiki } from "./wiki.ts";

const MOST_OCCURRENCES_COUNTED = 20;
const TITLE_BONUS = 5;
const SNIPPET = { length: 500, lead: 60 };
const MOST_EXCLUDED_LISTED = 100;

export interface SearchResult {
  page_id: string;
  revision: number;
  title: string;
  kind: PageKind;
  status: Validation["status"];
  score: number;
  snippet: string;
  artifacts: Artifacts;
}

export interface SearchReport {
  results: SearchResult[];
  total: number;
  next_offset: number | null;
  /** Matching pages that are stale, and pages whose files fail their checks, so cannot be read. */
  excluded_stale_pages: number;
  excluded_page_ids: string[];
}

interface Hit {
  entry: IndexEntry;
  score: number;
}

/** The current pages that hold every term of the query, best first. Stale pages are left out. */
export function searchWiki(context: Context, query: string, request: PageRequest): SearchReport {
  const terms = [...new Set(fold(query).split(/\s+/))].filter(Boolean);
  if (terms.length === 0) throw new UserError("query holds only accents. Give a word to find.");
  const wiki = Wiki.open(context);
  using tasks = new CitedTasks(context, wiki.folder);
  const hits: Hit[] = [];
  const excluded: string[] = [];
  for (const entry of wiki.pages) {
    const unreadable = refusalOf(() => {
      const record = wiki.readRecord(entry.page_id, entry);
      const score = scoreOf(terms, fold(record.page.title), fold(proseOf(record.page)));
      if (score === 0) return;
      wiki.folder.readIntact(entry.markdown);
      if (isStale(wiki, tasks, record)) excluded.push(entry.page_id);
      else hits.push({ entry, score });
    });
    if (unreadable) excluded.push(entry.page_id);
  }

  const { offset, limit } = request;
  // The sort is stable, so ties stay in the order of their IDs.
  const rows = hits.sort((a, b) => b.score - a.score).slice(offset, offset + limit)
    .map((hit) => resultFor(wiki, tasks, hit, terms));
  const excluded_page_ids = excluded.slice(0, MOST_EXCLUDED_LISTED);
  const { rows: results, ...paging } = pageAt(rows, offset, hits.length);
  return { results, ...paging, excluded_stale_pages: excluded.length, excluded_page_ids };
}

/** Zero unless every term occurs. */
function scoreOf(terms: string[], title: string, prose: string): number {
  let score = 0;
  for (const term of terms) {
    const occurrences = prose.split(term, MOST_OCCURRENCES_COUNTED + 1).length - 1;
    if (occurrences === 0) return 0;
    score += occurrences + (title.includes(term) ? TITLE_BONUS : 0);
  }
  return score;
}

function resultFor(wiki: Wiki, tasks: CitedTasks, hit: Hit, terms: string[]): SearchResult {
  const { entry, score } = hit;
  const { page_id, revision, title, kind } = entry;
  const record = wiki.read(page_id, entry);
  const { status } = validateRecord(wiki, tasks, record);
  const snippet = stretchAround(proseOf(record.page), terms, SNIPPET);
  const artifacts = wiki.artifacts(entry);
  return { page_id, revision, title, kind, status, score, snippet, artifacts };
}
