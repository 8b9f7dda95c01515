/** Finds saved texts by their URL or their hash. */
import type { Database } from "../../base/storage/sqlite.ts";
import { urlKey } from "../../base/url.ts";
import type { Caveat, SavedText } from "../store/saved_text.ts";
import { bodyPath, readBody } from "../store/texts.ts";
import { markDamaged } from "./catch_up.ts";

/** The text that stands for a URL. */
export interface SavedPage extends SavedText {
  /** The ID of its text in this index. A rebuilt index gives other IDs. */
  text_id: number;
}

/** One place where a text is saved. */
export type Occurrence =
  & (
    | { kind: "archive"; capture_id: string }
    | { kind: "research"; research_id: string; source_id: string }
  )
  & { path: string; url: string; retrieved_at: string };

export interface LoadedText {
  sha256: string;
  title: string | null;
  body: string;
  /** Those of its newest copy. */
  caveats: Caveat[];
  /** Newest first. */
  occurrences: Occurrence[];
}

interface CopyRow extends Omit<SavedText, "caveats"> {
  id: number;
  folder: string;
  research_id: string | null;
  name: string;
  caveats: string;
}

/** Sorts the copies of a page. The greatest stands for it: intact, then not doubtful, then newest. */
const PREFERENCE = "format('%d%d%s %12d', text IS NOT NULL, NOT is_doubtful, retrieved_at, id)";

/**
 * For each URL, in order: its newest intact text, `"damaged"` if it has texts and none is intact,
 * or `null`. A doubtful text, such as a paywall's notice, does not displace a sound one.
 */
export function newestPages(index: Database, urls: string[]): (SavedPage | "damaged" | null)[] {
  // One JSON text is far quicker to hand over than thousands of rows.
  return JSON.parse(
    index.value<string>(
      `SELECT json_group_array(json((
         SELECT iif(text IS NULL, '"damaged"', json_object(
           'text_id', text, 'sha256', sha256, 'url', url, 'title', title,
           'retrieved_at', retrieved_at, 'caveats', json(caveats)))
         FROM copies WHERE url_key = wanted.value
         ORDER BY ${PREFERENCE} DESC LIMIT 1
       ))) FROM json_each(?) wanted`,
      JSON.stringify(urls.map(urlKey)),
    )!,
  );
}

/**
 * Every page that has a copy, by the rule of `newestPages`, as lists of one length: for thousands,
 * that is far quicker than objects. A text's ID is `null` if no copy is intact.
 */
export function newestTexts(
  index: Database,
): [keys: string[], textIds: (number | null)[], caveats: Caveat[][]] {
  return JSON.parse(
    index.value<string>(
      `SELECT json_array(
         json_group_array(url_key), json_group_array(text), json_group_array(json(caveats)))
       FROM (SELECT url_key, text, caveats, max(${PREFERENCE}) FROM copies GROUP BY url_key)`,
    )!,
  );
}

/** The newest intact text of one URL, by the rule of `newestPages`. */
export function newestPage(index: Database, url: string): SavedPage | undefined {
  const [page] = newestPages(index, [url]);
  return page && page !== "damaged" ? page : undefined;
}

/** The pages for which this is the newest text. */
export function pagesWithText(index: Database, id: number): SavedPage[] {
  return index.column<string>("SELECT DISTINCT url_key FROM copies WHERE text = ?", id)
    .flatMap((url) => newestPage(index, url) ?? []).filter(({ text_id }) => text_id === id);
}

/** Changes whenever the answer of `newestPages` may, also if the index is rebuilt. */
export function revisionOf(index: Database): string {
  return index.value<string>("SELECT mark || ' ' || changes FROM revision")!;
}

/** Every URL that a text was saved for. */
export function savedUrls(index: Database): string[] {
  return index.column("SELECT min(url) FROM copies GROUP BY url_key ORDER BY url_key");
}

/** The ID of the one text whose hash starts with these digits. */
export function textIdOf(index: Database, hash: string): number | undefined {
  const ids = index.column<number>(
    "SELECT id FROM texts WHERE sha256 >= ?1 AND sha256 < ?1 || 'g' LIMIT 2",
    hash,
  );
  return ids.length === 1 ? ids[0] : undefined;
}

/**
 * A text, checked against its hash, or `undefined` if no copy of it is intact any more. A damaged
 * copy is marked as such in the index, so do not call this inside a read transaction.
 */
export function loadText(index: Database, id: number): LoadedText | undefined {
  const copies = index.all<CopyRow>(
    `SELECT id, folder, research_id, name, sha256, url, title, retrieved_at, caveats
     FROM placed_copies WHERE text = ? ORDER BY retrieved_at DESC, id DESC`,
    id,
  );
  const bodies = new Map<string, string | undefined>();
  const bodyOf = ({ folder, sha256 }: CopyRow): string | undefined =>
    bodies.getOrInsertComputed(folder, () => readBody(bodyPath(folder, sha256), sha256));
  const { intact = [], damaged = [] } = Object
    .groupBy(copies, (copy) => bodyOf(copy) === undefined ? "damaged" : "intact");
  markDamaged(index, damaged.map(({ id }) => id));
  const [newest] = intact;
  return newest && {
    sha256: newest.sha256,
    title: intact.find(({ title }) => title)?.title ?? null,
    body: bodyOf(newest)!,
    caveats: JSON.parse(newest.caveats),
    occurrences: intact.map(toOccurrence),
  };
}

/** The files that are missing, too large, or no longer match their hash. */
export function damagedFiles(index: Database): { path: string; sha256: string }[] {
  return index.all<CopyRow>("SELECT DISTINCT folder, sha256 FROM placed_copies WHERE text IS NULL")
    .map(({ folder, sha256 }) => ({ path: bodyPath(folder, sha256), sha256 }));
}

export function countTexts(index: Database): number {
  return index.value<number>("SELECT count(*) FROM texts")!;
}

function toOccurrence(copy: CopyRow): Occurrence {
  const { research_id, name, url, retrieved_at } = copy;
  const path = bodyPath(copy.folder, copy.sha256);
  return research_id === null
    ? { kind: "archive", capture_id: name, path, url, retrieved_at }
    : { kind: "research", research_id, source_id: name, path, url, retrieved_at };
}
