import { UserError } from "../../base/errors.ts";
import { isWithin, realPath, statOf } from "../../base/storage/files.ts";
import type { Database } from "../../base/storage/sqlite.ts";
import type { SkippedRecord } from "../../formats/tree/tree.ts";
import type { Context } from "../../settings/context.ts";
import { expandHome } from "../../settings/locations.ts";
import { snapshotPath } from "../snapshots/store.ts";
import { type Counts, countsOf, findSource, type InputKind } from "../sources/registry.ts";
import { readIndex } from "../sources/store.ts";
import { commitInput, type CommittedSync } from "./commit.ts";
import { heldGitLock } from "./git.ts";
import { guessKind, type Input, readInput } from "./input.ts";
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
  warnings: string[];
}

const MOST_SKIPPED_RECORDS_SHOWN = 50;
/** A query would rather answer from the last valid index than wait longer for another's sync. */
const LIVE_WAIT_MS = 5000;

/**
 * Imports a canvas, a bookmark file or a browser profile. On any error nothing changes.
 */
export async function syncSource(context: Context, request: SyncRequest): Promise<SyncResult> {
  const { path, kind } = await locateInput(context, request);
  context.progress(`Reading ${path}`);
  const taken = await settledStampOf(path, kind);
  const hashes = readIndex(context, (index) => knownHashes(index, path, taken.stamp));
  const input = await readInput(path, kind, hashes);
  const { database } = context.locations;
  if (kind === "directory" && isWithin(path, realPath(database))) {
    throw new UserError(`The index (${database}) lies inside ${path}. Choose a place outside it.`);
  }
  return await withWriter(context, async (index) => {
    const source_id = request.source_id ?? identify(index, input) ??
      await nameNewSource(context, index, input);
    const options = resolveOptions(index, input, { ...request, source_id });
    const doubled = secondNameWarnings(index, input, source_id);
    const outcome = checkAndCommit(context, index, input, options, taken);
    return describeSync(index, input, { ...outcome, warnings: [...outcome.warnings, ...doubled] });
  });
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
    );
    // Nobody chose this import, and a link may have taken the file's place since somebody did.
    const unattended = { ...context, guarded: true };
    checkAndCommit(unattended, index, input, resolveOptions(index, input, source), taken);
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
  const path = realPath(expandHome(package_path, context.locations.home));
  if (isPartOfIndex(path, context.locations.database)) {
    throw new UserError(`${path} is the index itself. Name a bookmark file or a canvas.`);
  }
  return { path, kind: guessKind(path) };
}

/** Opening and closing one of these files would drop the locks that SQLite holds on it. */
function isPartOfIndex(path: string, database: string): boolean {
  const input = statOf(path);
  return ["", "-wal", "-shm"].map((suffix) => statOf(realPath(database) + suffix))
    .some((file) => file?.ino && file.ino === input?.ino && file.dev === input.dev);
}

function checkAndCommit(
  context: Context,
  index: Database,
  input: Input,
  options: SourceOptions,
  taken: TakenStamp,
): CommittedSync {
  const known = findSource(index, options.source_id);
  assertAgentMayImport(context, input, options.source_id, known);
  assertNoneLostToEncryption(input, known);
  // A running browser writes all the time, and its readers see to a consistent state themselves.
  if (options.mode === "live" && input.kind !== "browser") assertAtRest(input, taken.stamp);
  return commitInput(context, index, input, { ...options, ...taken, aliases: [input.path] });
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
  const records = input.tree?.skipped;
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
    warnings,
  };
}
