import { UserError } from "../../base/errors.ts";
import { Message, say, tool, typedAs } from "../../base/message.ts";
import type { Database } from "../../base/storage/sqlite.ts";
import { CanvasLayout } from "../../library/canvas/layout.ts";
import { refreshSource } from "../../library/live/refresh.ts";
import { type Bookmark, selectBookmarks } from "../../library/search/bookmarks.ts";
import { listNames } from "../../library/sources/list_names.ts";
import { requireSource } from "../../library/sources/registry.ts";
import { readIndex } from "../../library/sources/store.ts";
import type { Context } from "../../settings/context.ts";
import { inputVersion } from "../checks/freshness.ts";
import type { Appearance, BookmarkInstance, BookmarkRef, FocusedBookmark } from "../task/model.ts";
import { entryId, type Input, instanceId } from "./inventory.ts";
import type { StartRequest } from "./request.ts";

type Instances = Map<string, BookmarkInstance[]>;

/** Refreshes the named sources, and reads all their bookmarks from one state of the index. */
export async function libraryInput(context: Context, request: StartRequest): Promise<Input> {
  const { source_ids = [], bookmark_refs = [], select } = request;
  const ids = [...new Set([...source_ids, ...bookmark_refs.map((ref) => ref.source_id)])].sort();
  if (ids.length === 0) ids.push(readIndex(context, onlySource));
  for (const id of ids) await assertSettled(context, id);

  context.progress("Reading the bookmarks");
  return readIndex(context, (index) => {
    const sources = ids.map((id) => requireSource(index, id));
    const layouts = new Map(sources.map((each) => [each.source_id, new CanvasLayout(index, each)]));
    const instances = readInstances(index, layouts);
    const focus = focusedBookmarks(bookmark_refs, layouts, instances);
    return {
      kind: "library",
      source_ids: ids,
      version: inputVersion(sources),
      instances,
      focus,
      named: (select ? selected(index, ids, select) : focus).map(({ url }) => url),
      origin: ids.length > 1
        ? undefined
        : { path: sources[0]!.input_path, kind: sources[0]!.input_kind },
    };
  });
}

function onlySource(index: Database): string {
  const ids = index.column<string>("SELECT source_id FROM sources ORDER BY source_id");
  if (ids.length < 2) return requireSource(index).source_id;
  const known = listNames(ids, "index_status");
  throw new UserError(
    say`Name the sources to select from in ${typedAs("source_ids", "--source")}. They are:
      ${known}.`,
  );
}

async function assertSettled(context: Context, sourceId: string): Promise<void> {
  const { state, error } = await refreshSource(context, sourceId).catch((failure) => {
    if (!(failure instanceof UserError)) throw failure;
    // That error may advise reading the old data, which a task must not freeze. So only the
    // source's state is read, and the refusal is worded below.
    return refreshSource(context, sourceId, false);
  });
  if (state === "current" || state === "snapshot") return;
  const cure = state === "pending"
    ? "Try again in a few seconds."
    : say`Mend it, and run ${tool("sync_package")}.`;
  const refusal = `Source ${sourceId} is ${state}, so a task would freeze old bookmarks.`;
  throw new UserError(Message.join([refusal, ...error ? [error] : [], cure], " "));
}

function readInstances(index: Database, layouts: Map<string, CanvasLayout>): Instances {
  const instances: Instances = new Map();
  for (const [source_id, layout] of layouts) {
    const bySection = new Map<string, Appearance[]>();
    for (const bookmark of selectBookmarks(index, { source_id })) {
      const { section_id, item_id, title, folder_path, note, tags } = bookmark;
      instances.getOrInsert(bookmark.url, []).push({
        id: instanceId([source_id, section_id, item_id]),
        source_id,
        section_id,
        item_id,
        title,
        folder_path,
        note: note || undefined,
        tags,
        appearances: bySection.getOrInsertComputed(section_id, (id) => appearances(layout, id)),
      });
    }
  }
  return instances;
}

function appearances(layout: CanvasLayout, sectionId: string): Appearance[] {
  return layout.appearancesOf(sectionId).map(({ card, groups, edges }) => ({
    section_id: card.section_id,
    label: card.label,
    title: card.title,
    is_copy: card.is_anchor,
    groups: groups.map(({ node_id, label }) => ({ node_id, label: label ?? "" })),
    edges: edges.map(({ edge_id, from_node, to_node, label, direction }) => (
      { edge_id, from_node, to_node, label: label ?? "", direction }
    )),
  }));
}

function focusedBookmarks(
  refs: BookmarkRef[],
  layouts: Map<string, CanvasLayout>,
  instances: Instances,
): FocusedBookmark[] {
  const itemIds = new Set(refs.map((ref) => ref.item_id));
  const candidates = [...instances].flatMap(([url, all]) =>
    all.filter(({ item_id }) => itemIds.has(item_id))
      .map((instance) => ({ ...instance, url, inventory_id: entryId(url) }))
  );
  const found = refs.map(({ source_id, section_id, item_id }, at) => {
    const cards = layouts.get(source_id)!.findCards({ section: section_id });
    const matches = candidates.filter((bookmark) =>
      bookmark.source_id === source_id && bookmark.item_id === item_id &&
      cards.some((card) => card.canonical_id === bookmark.section_id)
    );
    if (matches.length === 1) return matches[0]!;
    throw new UserError(
      say`bookmark_refs[${at}] must name one bookmark, but section "${section_id}" of
        ${source_id} has ${matches.length} with the item_id "${item_id}". Take the IDs from
        ${tool("search_bookmarks")}.`,
    );
  });
  return [...new Set(found)];
}

function selected(
  index: Database,
  source_id: string[],
  select: NonNullable<StartRequest["select"]>,
): Bookmark[] {
  const bookmarks = selectBookmarks(index, { ...select, source_id });
  if (bookmarks.length > 0) return bookmarks;
  throw new UserError(
    say`select matches no bookmark. Try its filters with ${tool("search_bookmarks")}.`,
  );
}
