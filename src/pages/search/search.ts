import { messageOf } from "../../base/errors.ts";
import { fitLists } from "../../base/results/fit_lists.ts";
import { fitPage, jsonBytes, type PageRequest } from "../../base/results/paging.ts";
import type { Database } from "../../base/storage/sqlite.ts";
import { fold } from "../../base/text/fold.ts";
import { characterCount, clip } from "../../base/text/strings.ts";
import type { Context } from "../../settings/context.ts";
import type { TaskEvidenceList } from "../store/collections.ts";
import { type Document, loadDocument, type Occurrence, withFreshIndex } from "./documents.ts";
import { termsOf } from "./query.ts";
import { snippetOf } from "./snippet.ts";
import { findDocuments } from "./text_index/find.ts";

const MAX_OCCURRENCES = 50;
const MAX_BOOKMARKS = 10;
const MAX_ERRORS = 10;
const MAX_ERROR_CHARACTERS = 500;
const MIN_RANKED_CHARACTERS = 3;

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

/** What the search needs from areas that this one may not import. */
export interface Surroundings {
  evidence: TaskEvidenceList;
  bookmarksOf(url: string): BookmarkRef[];
}

export interface ArchiveHit {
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
  request: ArchiveQuery,
  { evidence, bookmarksOf }: Surroundings,
): Promise<ArchiveSearch> {
  const terms = termsOf(request.query);
  const urlPart = fold(request.url ?? "");
  const { documents, total, indexed } = await withFreshIndex(context, evidence, (index, faults) => {
    const page = loadPage(index, matchingDocuments(index, terms, urlPart), request);
    return { ...page, indexed: describeIndex(index, evidence, faults) };
  });

  const hits = documents.map((document) => describeHit(document, terms, urlPart));
  try {
    for (const hit of hits) hit.bookmarks = bookmarksAt(hit.occurrences, bookmarksOf);
  } catch (error) {
    indexed.errors.push(`Hits name no bookmarks. ${messageOf(error)}`);
  }
  const room = context.pageBytes - jsonBytes(indexed);
  const { rows: results, ...paging } = fitPage(
    hits.map((hit) => fitLists(hit, room)),
    { offset: request.offset, total },
    room,
  );
  return { results, ...paging, indexed };
}

function describeIndex(index: Database, evidence: TaskEvidenceList, faults: string[]): IndexHealth {
  const count = (sql: string): number => index.value<number>(sql)!;
  return {
    documents: count("SELECT count(*) FROM documents"),
    skipped: count("SELECT count(DISTINCT path) FROM occurrences WHERE document IS NULL"),
    missing_tasks: evidence.missing,
    errors: faults.slice(0, MAX_ERRORS).map((fault) => clip(fault, MAX_ERROR_CHARACTERS)),
  };
}

function describeHit(document: Document, terms: string[], urlPart: string): ArchiveHit {
  const { sha256, title, text, occurrences } = document;
  return {
    sha256,
    url: (occurrences.find(({ url }) => fold(url).includes(urlPart)) ?? occurrences[0]!).url,
    title,
    characters: characterCount(text),
    snippet: snippetOf(text, terms),
    bookmarks: [],
    occurrence_count: occurrences.length,
    occurrences: occurrences.slice(0, MAX_OCCURRENCES),
  };
}

/** Two spellings of one URL find the same bookmarks, which are named once. */
function bookmarksAt(
  places: Occurrence[],
  bookmarksOf: Surroundings["bookmarksOf"],
): BookmarkRef[] {
  const found = [...new Set(places.map(({ url }) => url))].flatMap(bookmarksOf);
  const distinct = new Map(found.map((bookmark) => [JSON.stringify(bookmark), bookmark]));
  return [...distinct.values()].slice(0, MAX_BOOKMARKS);
}

/** By relevance; newest first if a term is too short to have any. */
function matchingDocuments(index: Database, terms: string[], urlPart: string): number[] {
  const isRanked = terms.every((term) => characterCount(term) >= MIN_RANKED_CHARACTERS);
  const ids = index.read(() => findDocuments(index, terms))
    .sort((a, b) => (isRanked ? b.score - a.score : 0) || b.document - a.document)
    .map(({ document }) => document);
  if (urlPart === "") return ids;
  const allowed = new Set(
    index.column("SELECT document FROM occurrences WHERE instr(folded_url, ?)", urlPart),
  );
  return ids.filter((id) => allowed.has(id));
}

/** A document that turns out to be damaged gives its place to the next. */
function loadPage(
  index: Database,
  ids: number[],
  { offset, limit }: PageRequest,
): { documents: Document[]; total: number } {
  const documents: Document[] = [];
  let total = ids.length;
  for (const id of ids.slice(offset)) {
    if (documents.length === limit) break;
    const document = loadDocument(index, id);
    if (document) documents.push(document);
    else total--;
  }
  return { documents, total };
}
