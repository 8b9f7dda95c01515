import { UserError } from "../../base/errors.ts";
import type { Database } from "../../base/storage/sqlite.ts";
import { compareText } from "../../base/text/strings.ts";
import { type Layout, parseLayout } from "../../formats/canvas/layout.ts";
import { isLayoutPath } from "../../formats/canvas/paths.ts";
import { MAIN_SECTION_ID, parseSection, type Section } from "../../formats/canvas/section.ts";
import type { BookmarkTree } from "../../formats/tree/tree.ts";
import type { HashedFile } from "../snapshots/versions.ts";
import type { Completeness } from "../sources/registry.ts";
import { BOOKMARK_LIST_SECTION } from "./bookmark_list.ts";
import type { Input } from "./input.ts";

/** A file of a source: a row of `files`. */
export interface KnownFile {
  path: string;
  sha256: string;
  /** What it holds, whatever its name: a section, or for null the layout. */
  section_id: string | null;
}

export type SectionContent = Omit<Section, "type"> & { type: string };

/** A file that the input brings. Only one with new content is parsed. */
export interface SuppliedFile extends HashedFile, KnownFile {
  section?: SectionContent;
  layout?: Layout;
}

/** What becomes of each file in a sync. */
export interface Plan {
  known: KnownFile[];
  supplied: SuppliedFile[];
  retained: KnownFile[];
  removed: KnownFile[];
  warnings: string[];
}

/** Compares an input with the source that it goes into. Writes nothing. */
export function planSync(
  index: Database,
  source: number,
  input: Input,
  completeness: Completeness,
): Plan {
  const known = index.all<KnownFile>(
    "SELECT path, sha256, section_id FROM files WHERE source = ? ORDER BY path",
    source,
  );
  const byHash = new Map(known.map((file) => [file.sha256, file]));
  let supplied = input.files.map((file) =>
    parseIfChanged(file, byHash.get(file.sha256), input.tree)
  );
  if (input.singleCard) supplied = supplied.map((card) => placeCard(card, known));
  assertDistinctSections(supplied);

  const warnings: string[] = [];
  const partialLayout = supplied.find(({ layout }) =>
    layout && lacksMainCard(index, source, layout)
  );
  if (partialLayout && completeness === "partial") {
    supplied = supplied.filter((file) => file !== partialLayout);
    warnings.push(
      `${partialLayout.path} lacks the main card, as an export of a group or selection does, so the ` +
        "earlier layout stays.",
    );
  }

  const suppliedIds = new Set(supplied.map((file) => file.section_id));
  const absent = known.filter((file) => !suppliedIds.has(file.section_id));
  if (completeness === "complete") {
    return { known, supplied, retained: [], removed: absent, warnings };
  }
  assertNoneOverwritten(absent, supplied);
  return { known, supplied, retained: absent, removed: [], warnings };
}

/** Every file that the source has after the sync. */
export function filesAfter({ supplied, retained }: Plan): KnownFile[] {
  return [...supplied, ...retained].sort((a, b) => compareText(a.path, b.path));
}

function parseIfChanged(file: HashedFile, same?: KnownFile, tree?: BookmarkTree): SuppliedFile {
  if (same && isLayoutPath(same.path) === isLayoutPath(file.path)) {
    return { ...file, section_id: same.section_id };
  }
  if (isLayoutPath(file.path)) {
    return { ...file, section_id: null, layout: parseLayout(file.read(), file.origin) };
  }
  const section = tree ? sectionOf(tree) : parseSection(file.read(), file.origin);
  return { ...file, section_id: section.id, section };
}

function sectionOf({ title = "", description = "", items }: BookmarkTree): SectionContent {
  return { id: BOOKMARK_LIST_SECTION, type: "file", label: "Bookmarks", title, description, items };
}

/** A lone card replaces the file of its own section, whatever it is named, and never another's. */
function placeCard(card: SuppliedFile, known: KnownFile[]): SuppliedFile {
  const own = known.find((file) => file.section_id === card.section_id);
  if (own) return { ...card, path: own.path };
  if (!known.some((file) => file.path.toLowerCase() === card.path.toLowerCase())) return card;
  return { ...card, path: card.path.replace(/\.json$/, `_${card.sha256.slice(0, 8)}.json`) };
}

function assertDistinctSections(files: SuppliedFile[]): void {
  for (const [sectionId, [first, second]] of Map.groupBy(files, (file) => file.section_id)) {
    if (!second) continue;
    throw new UserError(
      `${first!.origin} and ${second.origin} both hold the section "${sectionId}". ` +
        "Delete the older file.",
    );
  }
}

/** Whether the stored layout shows the main card and this one does not. */
function lacksMainCard(index: Database, source: number, { nodes }: Layout): boolean {
  const mainNodes = index.column<string>(
    "SELECT node_id FROM nodes WHERE source = ?1 AND ?2 IN (node_id, section_id)",
    source,
    MAIN_SECTION_ID,
  );
  return mainNodes.length > 0 &&
    !nodes.some(({ id }) => id === MAIN_SECTION_ID || mainNodes.includes(id));
}

function assertNoneOverwritten(retained: KnownFile[], supplied: SuppliedFile[]): void {
  const byPath = new Map(supplied.map((file) => [file.path, file]));
  for (const { path, section_id } of retained) {
    const file = byPath.get(path);
    if (!file) continue;
    throw new UserError(
      `${file.origin} held the section "${section_id}" and now holds "${file.section_id}". ` +
        "If the old card is gone, sync a full export with completeness: complete.",
    );
  }
}
