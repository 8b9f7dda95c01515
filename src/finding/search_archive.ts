/** Answers `search_archive`: saved texts by their substrings, with the bookmarks of their URLs. */
import { messageOf } from "../base/errors.ts";
import { pageAt, type PageRequest } from "../base/results/paging.ts";
import type { Database } from "../base/storage/sqlite.ts";
import { fold } from "../base/text/fold.ts";
import { snippetOf } from "../base/text/snippet.ts";
import { characterCount, clip } from "../base/text/strings.ts";
import { bookmarksWithUrl } from "../library/search/bookmarks.ts";
import { readIndex } from "../library/sources/store.ts";
import {
  countTexts,
  damagedFiles,
  type LoadedText,
  loadText,
  type Occurrence,
} from "../pages/index/lookup.ts";
import type { IndexGaps } from "../pages/index/open.ts";
import { substringsOf } from "../pages/search/substring_query.ts";
import { textsHolding } from "../pages/search/substrings.ts";
import { type Cautions, cautionsOf } from "../pages/store/saved_text.ts";
import type { Context } from "../settings/context.ts";

const MAX_OCCURRENCES = 50;
const MAX_BOOKMARKS = 10;
const MAX_ERRORS = 10;
const MAX_ERROR_CHARACTERS = 500;
const SNIPPET = { length: 240, lead: 80 };

export interface ArchiveQuery extends PageRequest {
  query: string;
  url?: string;
}

export interface BookmarkRef {
  source_id: string;
  section_id: string;
  item_id: string;
  title: string;
  folder_path: string[];
}

export interface ArchiveHit extends Cautions {
  sha256: string;
  url: string;
  title: string | null;
  characters: number;
  snippet: string;
  bookmarks: BookmarkRef[];
  occurrence_count: number;
  occurrences: Occurrence[];
}

export interface ArchiveSearch {
  results: ArchiveHit[];
  total: number;
  next_offset: number | null;
  indexed: IndexHealth;
}

interface IndexHealth {
  documents: number;
  /** Files that fail their hash or are too large. */
  skipped: number;
  missing_tasks: number;
  errors: string[];
}

/** Finds the saved texts that hold every term of a query. */
export async function searchArchive(
  context: Context,
  index: Database,
  request: ArchiveQuery,
  gaps: IndexGaps,
): Promise<ArchiveSearch> {
  const terms = substringsOf(request.query);
  const urlPart = fold(request.url ?? "");
  const ids = await textsHolding(context, index, terms, urlPart);
  const { texts, total } = loadPage(index, ids, request);
  const indexed = describeIndex(index, gaps);
  const hits = texts.map((text) => describeHit(text, terms, urlPart));
  try {
    for (const hit of hits) hit.bookmarks = bookmarksAt(context, hit.occurrences);
  } catch (error) {
    indexed.errors.push(`Hits name no bookmarks. ${messageOf(error)}`);
  }
  const { rows: results, ...paging } = pageAt(hits, request.offset, total);
  return { results, ...paging, indexed };
}

function describeIndex(index: Database, { faults, missing_tasks }: IndexGaps): IndexHealth {
  return {
    documents: countTexts(index),
    skipped: damagedFiles(index).length,
    missing_tasks,
    errors: faults.slice(0, MAX_ERRORS).map((fault) => clip(fault, MAX_ERROR_CHARACTERS)),
  };
}

function describeHit(text: LoadedText, terms: string[], urlPart: string): ArchiveHit {
  const { sha256, title, body, caveats, occurrences } = text;
  return {
    sha256,
    url: (occurrences.find(({ url }) => fold(url).includes(urlPart)) ?? occurrences[0]!).url,
    title,
    characters: characterCount(body),
    snippet: snippetOf(body, terms, SNIPPET),
    ...cautionsOf(caveats),
    bookmarks: [],
    occurrence_count: occurrences.length,
    occurrences: occurrences.slice(0, MAX_OCCURRENCES),
  };
}

/** Two spellings of one URL find the same bookmarks, which are named once. */
function bookmarksAt(context: Context, places: Occurrence[]): BookmarkRef[] {
  const found = [...new Set(places.map(({ url }) => url))]
    .flatMap((url) => readIndex(context, (library) => bookmarksWithUrl(library, url)))
    .map(({ source_id, section_id, item_id, title, folder_path }) => (
      { source_id, section_id, item_id, title, folder_path }
    ));
  const distinct = new Map(found.map((bookmark) => [JSON.stringify(bookmark), bookmark]));
  return [...distinct.values()].slice(0, MAX_BOOKMARKS);
}

/** A text that turns out to be damaged gives its place to the next. */
function loadPage(
  index: Database,
  ids: number[],
  { offset, limit }: PageRequest,
): { texts: LoadedText[]; total: number } {
  const texts: LoadedText[] = [];
  let total = ids.length;
  for (const id of ids.slice(offset)) {
    if (texts.length === limit) break;
    const text = loadText(index, id);
    if (text) texts.push(text);
    else total--;
  }
  return { texts, total };
}
