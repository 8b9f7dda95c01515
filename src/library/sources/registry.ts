import { UserError } from "../../base/errors.ts";
import { say, typedAs } from "../../base/message.ts";
import type { Database } from "../../base/storage/sqlite.ts";
import { suggestion } from "../../base/text/suggest.ts";
import { listNames } from "./list_names.ts";

export const MODES = ["snapshot", "live"] as const;
export const COMPLETENESS = ["partial", "complete"] as const;
/** A `directory` is a canvas package, and a `folder` holds notes, shortcuts or exports. */
export const INPUT_KINDS = ["directory", "zip", "section", "file", "browser", "folder"] as const;

export type Mode = typeof MODES[number];
export type Completeness = typeof COMPLETENESS[number];
export type InputKind = typeof INPUT_KINDS[number];

/** One canvas, browser profile or export: a row of `sources`. */
export interface Source {
  id: number;
  source_id: string;
  mode: Mode;
  completeness: Completeness;
  input_kind: InputKind;
  input_path: string;
  /** {@link CANVAS_FORMAT}, or the name that a bookmark file's reader gave. */
  format: string;
  /** A hash of the content: it changes when, and only when, a sync changes the source's files. */
  version_id: string;
  synced_at: string;
  /** The sizes and times of the input's files when it was last read, and when that was. */
  stamp: string | null;
  stamped_at: number;
  warnings: string;
  unique_urls: number;
}

export const CANVAS_FORMAT = "bookmark-canvas";

export interface Counts {
  bookmarks: number;
  unique_urls: number;
  folders: number;
  sections: number;
  nodes: number;
  edges: number;
}

export class UnknownSourceError extends UserError {}

export const HOW_TO_ADD = say`Add one with
  ${typedAs("sync_package", "`bookmark-research sync PATH`")};
  ${typedAs("list_browsers", "`bookmark-research browsers`")} shows the browser profiles here.`;

export function listSources(index: Database): Source[] {
  return index.all("SELECT * FROM sources ORDER BY source_id");
}

export function findSource(index: Database, sourceId: string): Source | undefined {
  return index.get("SELECT * FROM sources WHERE source_id = ?", sourceId);
}

/** The source of that ID, or without an ID the only one. The error lists those that there are. */
export function requireSource(index: Database, sourceId?: string): Source {
  const named = sourceId === undefined ? undefined : findSource(index, sourceId);
  if (named) return named;
  const sources = listSources(index);
  if (sourceId === undefined && sources.length === 1) return sources[0]!;
  if (sources.length === 0) {
    const lack = sourceId === undefined
      ? "There are no sources"
      : `There is no source "${sourceId}"`;
    throw new UserError(say`${lack} yet. ${HOW_TO_ADD}`);
  }
  const ids = sources.map((source) => source.source_id);
  const known = listNames(ids, "index_status");
  if (sourceId === undefined) {
    throw new UserError(
      say`There are several sources, so name one as ${typedAs("source_id", "SOURCE")}: ${known}.`,
    );
  }
  throw new UnknownSourceError(
    say`There is no source "${sourceId}".${suggestion(sourceId, ids)} The sources are: ${known}.`,
    { code: "not_found", subject: sourceId },
  );
}

/** Every path that was ever synced into a source. */
export function aliasesOf(index: Database, source: Pick<Source, "id">): string[] {
  return index.column("SELECT path FROM aliases WHERE source = ? ORDER BY path", source.id);
}

/** The sources that a resolved path was ever synced into. */
export function sourceIdsAt(index: Database, path: string): string[] {
  return index.column(
    "SELECT source_id FROM aliases JOIN sources ON id = source WHERE path = ? ORDER BY source_id",
    path,
  );
}

/** Reads stored totals, so it costs the same for any size of source. */
export function countsOf(index: Database, source: Pick<Source, "id">): Counts {
  return {
    ...index.get<Counts>(
      `SELECT coalesce(sum(bookmarks), 0) AS bookmarks,
         (SELECT unique_urls FROM sources WHERE id = ?1) AS unique_urls,
         coalesce(sum(folders), 0) AS folders, count(*) AS sections,
         (SELECT count(*) FROM nodes WHERE source = ?1) AS nodes,
         (SELECT count(*) FROM edges WHERE source = ?1) AS edges
       FROM sections WHERE source = ?1`,
      source.id,
    )!,
  };
}
