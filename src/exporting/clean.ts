import { PROGRAM_NAME } from "../base/program.ts";
import { plural } from "../base/text/strings.ts";
import { canonicalUrl } from "../base/url.ts";
import type { Collection, Item, Tag } from "../formats/tree/tree.ts";
import { similarityKey } from "../library/sources/addresses.ts";
import { type Link, linksOf } from "../pages/store/links.ts";
import type { Context } from "../settings/context.ts";

export interface Cleaning {
  drop_dead?: boolean;
  fix_moved?: boolean;
  dedupe?: boolean;
}

/** What one step of cleaning did. */
export interface Step<Change> {
  count: number;
  changes: Change[];
}

/** Each step that was asked for. */
export interface Cleaned {
  drop_dead?: Step<{ url: string; checked_at: string }>;
  fix_moved?: Step<{ url: string; moved_to: string }>;
  dedupe?: Step<{ url: string; kept: string }>;
}

type Bookmark = Item & { url: string };

/** What reading has shown of a URL. */
type Links = Map<string, Link | undefined>;

/** Cleans the collections in place. Links are judged by what earlier reads found, offline. */
export function clean(
  context: Context,
  collections: Collection[],
  { drop_dead, fix_moved, dedupe }: Cleaning,
): { cleaned: Cleaned; warnings: string[] } {
  const urls = drop_dead || fix_moved ? allBookmarks(collections).map(({ url }) => url) : [];
  const links: Links = new Map(linksOf(context, urls).map((link, at) => [urls[at]!, link]));
  // Duplicates come last, since a link that has moved may turn out to be one.
  const cleaned = {
    ...drop_dead && { drop_dead: dropDead(collections, links) },
    ...fix_moved && { fix_moved: fixMoved(collections, links) },
    ...dedupe && { dedupe: mergeDuplicates(collections) },
  };
  const unchecked = [...links].filter(([url, link]) => !link && canonicalUrl(url)).length;
  const warning = `${plural(unchecked, "link")} went out unchecked. ` +
    `\`${PROGRAM_NAME} save\` reads pages and checks their links.`;
  return { cleaned, warnings: unchecked > 0 ? [warning] : [] };
}

export function allBookmarks(collections: Collection[]): Bookmark[] {
  const bookmarks: Bookmark[] = [];
  const visit = (item: Item): void => {
    if (item.children) item.children.forEach(visit);
    else bookmarks.push(item as Bookmark);
  };
  for (const { items } of collections) items.forEach(visit);
  return bookmarks;
}

/** Only `dead` goes. A link that is blocked, suspect or unknown may well work in a browser. */
function dropDead(collections: Collection[], links: Links): Cleaned["drop_dead"] {
  const changes: { url: string; checked_at: string }[] = [];
  keepOnly(collections, ({ url }) => {
    const link = links.get(url);
    if (link?.status === "dead") changes.push({ url, checked_at: link.checked_at });
    return link?.status !== "dead";
  });
  return { count: changes.length, changes };
}

function fixMoved(collections: Collection[], links: Links): Cleaned["fix_moved"] {
  const changes = allBookmarks(collections).flatMap((bookmark) => {
    const { url } = bookmark, link = links.get(url);
    if (link?.status !== "moved" || !link.moved_to || !canonicalUrl(link.moved_to)) return [];
    // A browser carries the anchor over a redirect, unless the new address has its own.
    const anchor = link.moved_to.includes("#") ? "" : /#.*/s.exec(url)?.[0] ?? "";
    bookmark.url = link.moved_to + anchor;
    return { url, moved_to: bookmark.url };
  });
  return { count: changes.length, changes };
}

/** Keeps the first bookmark of each group that `duplicates` lists. */
function mergeDuplicates(collections: Collection[]): Cleaned["dedupe"] {
  const firsts = new Map<string, Bookmark>();
  const changes: { url: string; kept: string }[] = [];
  keepOnly(collections, (bookmark) => {
    const first = firsts.getOrInsert(similarityKey(bookmark.url, { keepAnchor: true }), bookmark);
    if (first === bookmark) return true;
    absorb(first, bookmark);
    changes.push({ url: bookmark.url, kept: first.url });
    return false;
  });
  return { count: changes.length, changes };
}

/** What the user wrote on a duplicate must not go with it. */
function absorb(kept: Item, { title, note, tags = [], addedAt }: Item): void {
  kept.title ||= title;
  if (note && !kept.note?.includes(note)) kept.note = kept.note ? `${kept.note}\n\n${note}` : note;
  const isNew = ({ text, color }: Tag): boolean =>
    !kept.tags?.some((tag) => tag.text === text && (text !== "" || tag.color === color));
  if (tags.some(isNew)) kept.tags = [...kept.tags ?? [], ...tags.filter(isNew)];
  if (addedAt !== undefined) kept.addedAt = Math.min(kept.addedAt ?? addedAt, addedAt);
}

/** Removes the bookmarks that fail a test, and the folders that this leaves empty. */
function keepOnly(collections: Collection[], isKept: (bookmark: Bookmark) => boolean): void {
  const sift = (items: Item[]): Item[] =>
    items.filter((item) => {
      if (!item.children) return isKept(item as Bookmark);
      return item.children.length === 0 || (item.children = sift(item.children)).length > 0;
    });
  for (const collection of collections) collection.items = sift(collection.items);
}
