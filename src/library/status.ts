import type { Sentence } from "../base/message.ts";
import { exists } from "../base/storage/files.ts";
import type { Database } from "../base/storage/sqlite.ts";
import type { Context } from "../settings/context.ts";
import { type Freshness, freshnessOf } from "./live/freshness.ts";
import { type Monitor, Watcher } from "./live/watcher.ts";
import { rebuildMissingIndex } from "./missing_index.ts";
import { snapshotPath } from "./snapshots/store.ts";
import type { ListedProfile } from "./sources/browsers.ts";
import {
  aliasesOf,
  type Counts,
  countsOf,
  listSources,
  requireSource,
  type Source,
} from "./sources/registry.ts";
import { readIndex } from "./sources/store.ts";
import { stampOf, wasEdited } from "./sync/stamp.ts";

export interface SectionSummary {
  section_id: string;
  label: string;
  title: string;
  is_anchor: boolean;
  canonical_id: string | null;
  bookmarks: number;
}

export interface SourceStatus {
  source_id: string;
  counts: Counts;
  sections: SectionSummary[];
  source: SourceDetails;
}

export interface SourceDetails
  extends
    Omit<Freshness, "error">,
    Pick<Source, "completeness" | "input_kind" | "format" | "input_path" | "version_id"> {
  input_exists: boolean;
  /** The input was edited after the last sync, so a sync would bring something new. */
  input_changed: boolean;
  aliases: string[];
  snapshot_path: string;
  snapshot_exists: boolean;
  pending_files: string[];
  retained_missing_files: string[];
  error: Sentence | null;
  /** Of the last sync. */
  warnings: string[];
}

export interface LibraryStatus {
  database: string;
  sources: SourceStatus[];
  /** While there are no sources: the profiles that could become one. */
  browser_profiles?: ListedProfile[];
}

export type Status = (SourceStatus | LibraryStatus) & { monitor?: Monitor; warnings?: string[] };

/** Describes one source, or all. It reads what is recorded, and triggers no refresh. */
export async function indexStatus(context: Context, sourceId?: string): Promise<Status> {
  const warnings = await rebuildMissingIndex(context);
  const sources = readIndex(
    context,
    (index) =>
      (sourceId === undefined ? listSources(index) : [requireSource(index, sourceId)])
        .map((source) => describeSource(context, index, source)),
  );
  const watcher = context.resources.find(Watcher);
  const notes = {
    ...watcher && { monitor: watcher.monitor },
    ...warnings.length > 0 && { warnings },
  };
  if (sourceId !== undefined) return { ...sources[0]!, ...notes };
  const status: LibraryStatus = { database: context.locations.database, sources };
  if (sources.length === 0) {
    status.browser_profiles =
      (await import("./sources/browsers.ts")).listBrowsers(context).profiles;
  }
  return { ...status, ...notes };
}

function describeSource(context: Context, index: Database, source: Source): SourceStatus {
  const { id, source_id, completeness, input_kind, format, input_path, version_id } = source;
  const { pending_files = [], error = null, ...freshness } = freshnessOf(context, source);
  const snapshot_path = snapshotPath(context.locations.database, source);
  return {
    source_id,
    counts: countsOf(index, source),
    sections: index.all<SectionSummary>(
      `SELECT section_id, label, title, is_anchor, canonical_id, bookmarks
       FROM sections WHERE source = ? ORDER BY section_id`,
      id,
    ).map((section) => ({ ...section, is_anchor: Boolean(section.is_anchor) })),
    source: {
      ...freshness,
      completeness,
      input_kind,
      format,
      input_path,
      input_exists: isReachable(input_path),
      input_changed: hasChanged(source),
      aliases: aliasesOf(index, source),
      version_id,
      snapshot_path,
      snapshot_exists: exists(snapshot_path),
      pending_files,
      retained_missing_files: index.column(
        "SELECT path FROM files WHERE source = ? AND NOT provided ORDER BY path",
        id,
      ),
      error,
      warnings: JSON.parse(source.warnings),
    },
  };
}

function hasChanged({ stamp, input_path, input_kind }: Source): boolean {
  try {
    return stamp !== null && exists(input_path) &&
      wasEdited(stamp, stampOf(input_path, input_kind));
  } catch {
    // An input that cannot be read is for a sync to report.
    return false;
  }
}

function isReachable(path: string): boolean {
  try {
    return exists(path);
  } catch {
    return false;
  }
}
