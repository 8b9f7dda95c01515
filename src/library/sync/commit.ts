import { dirname } from "node:path";
import { listDirectory, removeTree } from "../../base/storage/files.ts";
import type { Database } from "../../base/storage/sqlite.ts";
import { groupDigits } from "../../base/text/strings.ts";
import type { ChosenColumns } from "../../formats/files/columns.ts";
import type { Context } from "../../settings/context.ts";
import { readUndamagedRecord } from "../snapshots/damaged_record.ts";
import { recordOf, recordPath, saveRecord } from "../snapshots/record.ts";
import {
  type Bindings,
  type Manifest,
  SNAPSHOT_FORMAT,
  SNAPSHOT_FORMAT_VERSION,
  snapshotPath,
} from "../snapshots/store.ts";
import { automaticVersionsAfter, thinHistory } from "../snapshots/thinning.ts";
import { storeVersion, versionIdOf } from "../snapshots/versions.ts";
import { requireSource, type Source } from "../sources/registry.ts";
import { bindReferences } from "./bindings.ts";
import type { Input } from "./input.ts";
import type { ItemChanges } from "./items/item_writer.ts";
import type { SourceOptions } from "./options.ts";
import { filesAfter, type KnownFile, type Plan, planSync } from "./plan.ts";
import { writePlan } from "./write_plan.ts";

export interface Registration extends SourceOptions {
  /** The sizes and times of the input's files, taken before they were read. */
  stamp: string | null;
  stamped_at?: number;
  aliases: string[];
  /** Without this, the source keeps those that it has. */
  columns?: ChosenColumns;
}

export interface CommittedSync {
  source: Source;
  plan: Plan;
  changes: ItemChanges;
  warnings: string[];
}

const MOST_WARNINGS_KEPT = 10;

/**
 * Imports an input in one transaction. The snapshot and `source.json` reach the disk before the
 * commit, so the index never names a version that is missing; a failure takes them back.
 */
export function commitInput(
  context: Context,
  index: Database,
  input: Input,
  registration: Registration,
): CommittedSync {
  using undo = new DisposableStack();
  const { record, ...outcome } = index.write(() => {
    const before = register(index, input, registration, context.now());
    const { id, completeness } = before;
    const plan = planSync(index, id, input, completeness);
    const content = writePlan(index, id, plan, (done, total) => {
      context.signal.throwIfAborted();
      context.progress(`Indexing ${groupDigits(done)} of ${groupDigits(total)} items`);
    });
    const bound = bindReferences(index, id, plan, completeness, input.manifest?.bindings);
    context.signal.throwIfAborted();

    const manifest = manifestOf(before, plan, bound.bindings);
    const warnings = [...input.warnings, ...plan.warnings, ...content.warnings, ...bound.warnings];
    index.run(
      "UPDATE sources SET version_id = ?, warnings = ? WHERE id = ?",
      manifest.version_id,
      JSON.stringify(warnings.slice(0, MOST_WARNINGS_KEPT)),
      id,
    );
    const previous = { version_id: before.version_id, files: hashesOf(plan.known) };
    const isNew = storeVersion(index.path, { manifest, supplied: plan.supplied, previous });
    if (isNew) undo.defer(() => discardVersion(snapshotPath(index.path, manifest)));
    const source = requireSource(index, before.source_id);
    const saved = readUndamagedRecord(recordPath(index.path, source.source_id));
    const columns = registration.columns ?? saved?.columns ?? {};
    const record = {
      ...recordOf(index, source),
      ...Object.keys(columns).length > 0 && { columns },
      automatic_versions: automaticVersionsAfter(
        index.path,
        source,
        saved?.automatic_versions ?? [],
        isNew,
      ),
    };
    undo.defer(saveRecord(index.path, record));
    return { source, plan, changes: content.changes, warnings, record };
  });
  undo.move();
  if (record.mode === "live") thinHistory(index.path, record);
  return outcome;
}

/** Creates or updates the source's row. Its `version_id` is still the earlier one. */
function register(index: Database, input: Input, registration: Registration, now: Date): Source {
  const { source_id, mode, completeness, stamp, stamped_at = 0, aliases } = registration;
  const source = index.get<Source>(
    `INSERT INTO sources (source_id, mode, completeness, input_kind, input_path, format, synced_at,
       stamp, stamped_at, version_id)
     VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, '')
     ON CONFLICT DO UPDATE SET mode = ?2, completeness = ?3, input_kind = ?4, input_path = ?5,
       format = ?6, synced_at = ?7, stamp = ?8, stamped_at = ?9
     RETURNING *`,
    ...[source_id, mode, completeness, input.kind, input.path, input.format],
    ...[now.toISOString(), stamp, stamped_at],
  )!;
  for (const path of aliases) {
    index.run("INSERT OR IGNORE INTO aliases VALUES (?, ?)", path, source.id);
  }
  return source;
}

function manifestOf(source: Source, plan: Plan, bindings: Bindings): Manifest {
  const files = hashesOf(filesAfter(plan));
  return {
    format: SNAPSHOT_FORMAT,
    format_version: SNAPSHOT_FORMAT_VERSION,
    source_id: source.source_id,
    version_id: versionIdOf({ files, bindings }),
    created_at: source.synced_at,
    input_path: source.input_path,
    input_kind: source.input_kind,
    completeness: source.completeness,
    provided_files: plan.supplied.map(({ path }) => path),
    files,
    bindings,
  };
}

function hashesOf(files: KnownFile[]): Record<string, string> {
  return Object.fromEntries(files.map(({ path, sha256 }) => [path, sha256]));
}

function discardVersion(packagePath: string): void {
  const version = dirname(packagePath), folder = dirname(version);
  removeTree(version);
  if (listDirectory(folder).length === 0) removeTree(folder);
}
