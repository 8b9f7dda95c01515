import { UserError } from "../../base/errors.ts";
import { isWithin, realPath, statOf } from "../../base/storage/files.ts";
import type { Database } from "../../base/storage/sqlite.ts";
import { parseColumns } from "../../formats/files/columns.ts";
import type { PageText, SkippedRecord } from "../../formats/tree/tree.ts";
import type { Context } from "../../settings/context.ts";
import { expandHome } from "../../settings/locations.ts";
import { snapshotPath } from "../snapshots/store.ts";
import {
  type Counts,
  countsOf,
  findSource,
  type InputKind,
  sourceIdsAt,
} from "../sources/registry.ts";
import { readIndex } from "../sources/store.ts";
import { assertColumnsExist, rememberedColumns, shownNames } from "./columns.ts";
import { commitInput, type CommittedSync } from "./commit.ts";
import { heldGitLock } from "./git.ts";
import { guessKind, type Input, readInput, readPiped, readTogether } from "./input.ts";
import type { ItemChanges } from "./items/item_writer.ts";
import { knownHashes } from "./known_hashes.ts";
import { nameNewSource } from "./new_name.ts";
import { identify, resolveOptions, secondNameWarnings, type SourceOptions } from "./options.ts";
import { assertAgentMayImport, assertNoneLostToEncryption } from "./refusals.ts";
import { settledStampOf, stampOf, type TakenStamp } from "./stamp.ts";
import { BusyError, withWriter } from "./writer.ts";

export interface SyncRequest extends Partial<SourceOptions> {
  package_path?: string;
  browser?: string;
  /** Such as `title=Resource`. */
  columns?: string[];
}

export interface SyncResult extends SourceOptions, ItemChanges {
  state: "snapshot" | "current";
  input_kind: InputKind;
  format: string;
  version_id: string;
  snapshot_path: string;
  changed_files: string[];
  skipped_files: string[];
  retained_missing_files: string[];
  removed_files: string[];
  counts: Counts;
  skipped?: { count: number; records: SkippedRecord[] };
  /** The columns whose values went into no bookmark. */
  ignored_columns?: string[];
  /** The pages that came with the export, and are in the page store now. */
  supplied_pages?: { saved: number; unchanged: number };
  warnings: string[];
}

const MOST_SKIPPED_RECORDS_SHOWN = 50;
/** A query would rather answer from the last valid index than wait longer for another's sync. */
const LIVE_WAIT_MS = 5000;

/** Stores the pages that came with an export, once its bookmarks are in. */
export type PageReceiver = (
  pages: PageText[],
) => Promise<{ saved: number; unchanged: number; warnings: string[] }>;

/** Imports a canvas, a bookmark file, a folder or a browser profile. On any error nothing changes. */
export async function syncSource(
  context: Context,
  request: SyncRequest,
  receivePages?: PageReceiver,
): Promise<SyncResult> {
  const { path, kind } = await locateInput(context, request);
  context.progress(`Reading ${path}`);
  const taken = await settledStampOf(path, kind);
  const asked = parseColumns(request.columns ?? []);
  const { hashes, columns } = readIndex(context, (index) => ({
    hashes: knownHashes(index, path, taken.stamp),
    columns: {
      ...rememberedColumns(index, request.source_id ?? sourceIdsAt(index, path)[0]),
      ...asked,
    },
  }));
  const input = await readInput(path, kind, hashes, columns);
  const result = await withWriter(context, async (index) => {
    const source_id = request.source_id ?? identify(index, input) ??
      await nameNewSource(context, index, input);
    const options = resolveOptions(index, input, { ...request, source_id });
    const doubled = secondNameWarnings(index, input, source_id);
    assertMayImport(context, index, input, options, taken);
    await assertColumnsExist(input, asked);
    const registration = { ...options, ...taken, columns, aliases: [path] };
    const outcome = commitInput(context, index, input, registration);
    return describeSync(index, input, { ...outcome, warnings: [...outcome.warnings, ...doubled] });
  });
  return await withPages(result, input, receivePages);
}

/**
 * Imports what has no one place to be read from again: standard input, or several paths that are to
 * be one source. Without a `source_id` it makes a new source.
 */
export async function syncOnce(
  context: Context,
  content: Uint8Array | string[],
  request: Omit<SyncRequest, "package_path" | "browser">,
  receivePages?: PageReceiver,
): Promise<SyncResult> {
  if (request.mode === "live") {
    throw new UserError("Only one file or folder can be followed live. Leave out --mode live.");
  }
  const asked = parseColumns(request.columns ?? []);
  const remembered = readIndex(context, (index) => rememberedColumns(index, request.source_id));
  const columns = { ...remembered, ...asked };
  const input = Array.isArray(content)
    ? await readTogether(content.map((path) => locatePath(context, path).path), columns)
    : await readPiped(content, columns);
  await assertColumnsExist(input, asked);
  const result = await withWriter(context, async (index) => {
    const source_id = request.source_id ?? await nameNewSource(context, index, input);
    const options = resolveOptions(index, input, { ...request, source_id, mode: "snapshot" });
    const registration = { ...options, columns, stamp: null, aliases: [] };
    return describeSync(index, input, commitInput(context, index, input, registration));
  });
  return await withPages(result, input, receivePages);
}

async function withPages(
  result: SyncResult,
  { tree }: Input,
  receive?: PageReceiver,
): Promise<SyncResult> {
  if (!receive || !tree?.pages?.length) return result;
  const { warnings, ...supplied_pages } = await receive(tree.pages);
  return { ...result, supplied_pages, warnings: [...result.warnings, ...warnings] };
}

/** Imports the present state of a live source, unless another process has just done so. */
export function syncLiveSource(context: Context, sourceId: string): Promise<"done" | "busy"> {
  return importLiveSource(context, sourceId, "changed", LIVE_WAIT_MS);
}

/** Imports a live source again whose stamp was taken too soon after an edit to be trusted. */
export function rereadLiveSource(context: Context, sourceId: string): Promise<"done" | "busy"> {
  return importLiveSource(context, sourceId, "unchanged", 0).catch((error) => {
    if (error instanceof UserError) throw error;
    // The source has almost surely not changed, so a full disk must not fail a query.
    return "busy";
  });
}

function importLiveSource(
  context: Context,
  sourceId: string,
  ifStampIs: "changed" | "unchanged",
  waitMs: number,
): Promise<"done" | "busy"> {
  return withWriter(context, async (index) => {
    const source = findSource(index, sourceId);
    if (source?.mode !== "live") return "done";
    const { input_path, input_kind } = source;
    const taken = await settledStampOf(input_path, input_kind);
    const isChanged = taken.stamp !== source.stamp;
    // A change that came meanwhile has yet to settle.
    if (isChanged !== (ifStampIs === "changed")) return isChanged ? "busy" : "done";
    const input = await readInput(
      input_path,
      input_kind,
      knownHashes(index, input_path, taken.stamp),
      rememberedColumns(index, sourceId),
    );
    // The file may have been replaced by a symbolic link since the user chose it, so an import that
    // runs by itself is restricted like an agent's.
    const unattended = { ...context, guarded: true };
    const options = resolveOptions(index, input, source);
    assertMayImport(unattended, index, input, options, taken);
    commitInput(unattended, index, input, { ...options, ...taken, aliases: [input.path] });
    return "done";
  }, waitMs).catch((error) => {
    if (error instanceof BusyError) return "busy";
    throw error;
  });
}

async function locateInput(
  context: Context,
  { package_path = "", browser }: SyncRequest,
): Promise<{ path: string; kind: InputKind }> {
  if (browser !== undefined) {
    const { findBrowserFolder } = await import("../sources/browsers.ts");
    return { path: findBrowserFolder(context, browser), kind: "browser" };
  }
  return locatePath(context, package_path);
}

function locatePath(context: Context, given: string): { path: string; kind: InputKind } {
  const { home, database } = context.locations;
  const path = realPath(expandHome(given, home));
  if (isPartOfIndex(path, database)) {
    throw new UserError(`${path} is the index itself. Name a bookmark file or a canvas.`);
  }
  const kind = guessKind(path);
  if ((kind === "directory" || kind === "folder") && isWithin(path, realPath(database))) {
    throw new UserError(`The index (${database}) lies inside ${path}. Choose a place outside it.`);
  }
  return { path, kind };
}

/** Opening and closing one of these files would drop the locks that SQLite holds on it. */
function isPartOfIndex(path: string, database: string): boolean {
  const input = statOf(path);
  return ["", "-wal", "-shm"].map((suffix) => statOf(realPath(database) + suffix))
    .some((file) => file?.ino && file.ino === input?.ino && file.dev === input.dev);
}

function assertMayImport(
  context: Context,
  index: Database,
  input: Input,
  options: SourceOptions,
  taken: TakenStamp,
): void {
  const known = findSource(index, options.source_id);
  assertAgentMayImport(context, input, options.source_id, known);
  assertNoneLostToEncryption(input, known);
  // A running browser writes all the time, and its readers see to a consistent state themselves.
  if (options.mode === "live" && input.kind !== "browser") assertAtRest(input, taken.stamp);
}

function assertAtRest({ path, kind }: Input, stamp: string): void {
  const lock = heldGitLock(path);
  if (lock) {
    throw new BusyError(
      `Git holds ${lock}, so ${path} may be half updated. Sync when Git has finished; ` +
        "if none is running, delete that file.",
    );
  }
  if (stampOf(path, kind) !== stamp) {
    throw new BusyError(`${path} changed while it was being read. Sync again once it is at rest.`);
  }
}

function describeSync(index: Database, input: Input, outcome: CommittedSync): SyncResult {
  const { source, plan, changes, warnings } = outcome;
  const { source_id, mode, completeness, input_kind, format, version_id } = source;
  const earlier = new Map(plan.known.map((file) => [file.path, file.sha256]));
  const { changed = [], skipped = [] } = Object.groupBy(
    plan.supplied,
    ({ path, sha256 }) => earlier.get(path) === sha256 ? "skipped" : "changed",
  );
  const paths = (files: { path: string }[]): string[] => files.map(({ path }) => path);
  const records = input.tree?.skipped, ignored = input.tree?.columns?.ignored ?? [];
  return {
    source_id,
    mode,
    completeness,
    state: mode === "live" ? "current" : "snapshot",
    input_kind,
    format,
    version_id,
    snapshot_path: snapshotPath(index.path, source),
    changed_files: paths(changed),
    skipped_files: paths(skipped),
    ...changes,
    retained_missing_files: paths(plan.retained),
    removed_files: paths(plan.removed),
    counts: countsOf(index, source),
    ...records &&
      { skipped: { count: records.length, records: records.slice(0, MOST_SKIPPED_RECORDS_SHOWN) } },
    ...ignored.length > 0 && { ignored_columns: shownNames(ignored) },
    warnings,
  };
}
