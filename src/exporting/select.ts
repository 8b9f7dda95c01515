import type { Database } from "../base/storage/sqlite.ts";
import type { Collection, Item, Tag } from "../formats/tree/tree.ts";
import { rowsHolding } from "../library/search/bookmarks.ts";
import type { Pinyin } from "../library/search/pinyin.ts";
import { Ranker } from "../library/search/ranker.ts";
import { IN_LIST, Scope } from "../library/search/scope.ts";
import type { SearchRequest } from "../library/search/search.ts";
import { BOOKMARK_LIST_SECTION } from "../library/sync/bookmark_list.ts";

/** A search without its order and paging. */
export type ExportFilters = Omit<SearchRequest, "sort" | "offset" | "limit"> & {
  query?: string;
  source_id?: string;
  refresh?: boolean;
};

/** The bookmarks that pass the filters, in their folders: a collection for each source or card. */
export function selectCollections(
  index: Database,
  filters: ExportFilters,
  pinyin?: Pinyin,
): Collection[] {
  const scope = new Scope(index, filters);
  const rows = matchingRows(index, scope, filters, pinyin);
  const trees = readTrees(
    index,
    scope.narrowedBy(rows ? [[`+item.id ${IN_LIST}`, JSON.stringify(rows)]] : []),
  );
  const cards = index.all<Card>(
    `SELECT card.id, source_id, section_id, label, title, description_md, bookmarks
     FROM sections card JOIN sources source ON source.id = card.source
     ORDER BY source_id, section_id`,
  ).filter(({ id }) => trees.get(id)?.bookmarks);
  const hasSeveralSources = new Set(cards.map(({ source_id }) => source_id)).size > 1;
  return cards.map((card) => {
    const { items, bookmarks } = trees.get(card.id)!;
    return {
      title: titleOf(card, hasSeveralSources),
      description: card.description_md || undefined,
      // A tree that goes out whole keeps the folders that the user has left empty.
      items: bookmarks === card.bookmarks ? items : withoutEmptyFolders(items),
    };
  });
}

interface Card {
  id: number;
  source_id: string;
  section_id: string;
  label: string;
  title: string;
  description_md: string;
  bookmarks: number;
}

/** The rows that have the words and one of the targets. Nothing if neither was asked for. */
function matchingRows(
  index: Database,
  scope: Scope,
  { query, targets = [] }: ExportFilters,
  pinyin?: Pinyin,
): number[] | undefined {
  const texts = targets.map((given) => typeof given === "string" ? given : given.target);
  const holding = new Set(texts.flatMap((text) => rowsHolding(index, text)));
  if (query === undefined) return texts.length > 0 ? [...holding] : undefined;
  // Only full matches are exported, since nothing in the file would mark a close match as one.
  const matches = new Ranker(index, query, scope, pinyin).fullMatches();
  return matches.best(matches.total).filter((row) => texts.length === 0 || holding.has(row));
}

function titleOf({ source_id, section_id, label, title }: Card, namesSource: boolean): string {
  if (section_id === BOOKMARK_LIST_SECTION) return source_id;
  return (namesSource ? `${source_id}: ` : "") + (title || label);
}

type StoredItem = [
  id: number,
  section: number,
  parent: number | null,
  title: string,
  url: string | null,
  note: string | null,
  tags: Tag[] | null,
  addedAt: number | null,
];

interface Tree {
  items: Item[];
  bookmarks: number;
}

/** Every folder of the trees in scope, with the bookmarks that are in scope, by `sections.id`. */
function readTrees(index: Database, scope: Scope): Map<number, Tree> {
  const [inScope, parameters] = scope.condition;
  // The items are fetched as one JSON text, which is far quicker than fetching rows.
  const stored: StoredItem[] = JSON.parse(
    index.value<string>(
      `SELECT json_group_array(
         json_array(id, section, parent, title, url, note, json(tags), added_at))
       FROM (SELECT * FROM items item WHERE section ${IN_LIST} AND (url IS NULL OR ${inScope})
         ORDER BY section, position)`,
      JSON.stringify(scope.trees),
      ...parameters,
    )!,
  );
  const trees = new Map(scope.trees.map((id): [number, Tree] => [id, { items: [], bookmarks: 0 }]));
  const contents = new Map<number, Item[]>();
  for (const [id, section, parent, title, url, note, tags, addedAt] of stored) {
    const tree = trees.get(section)!;
    const item: Item = {
      title,
      url: url ?? undefined,
      note: note ?? undefined,
      tags: tags ?? undefined,
      addedAt: addedAt ?? undefined,
    };
    if (url === null) contents.set(id, item.children = []);
    else tree.bookmarks++;
    (parent === null ? tree.items : contents.get(parent)!).push(item);
  }
  return trees;
}

function withoutEmptyFolders(items: Item[]): Item[] {
  return items.filter((item) =>
    !item.children || (item.children = withoutEmptyFolders(item.children)).length > 0
  );
}
