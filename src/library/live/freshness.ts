import { join } from "node:path";
import { randomHex } from "../../base/hash.ts";
import { Message, partsOf, type Sentence } from "../../base/message.ts";
import { unlessMissing } from "../../base/storage/files.ts";
import type { Context } from "../../settings/context.ts";
import type { Mode, Source } from "../sources/registry.ts";

export type State = "snapshot" | "current" | "pending" | "unchecked" | "unavailable" | "error";

export interface Freshness {
  mode: Mode;
  state: State;
  checked_at: string;
  pending_files?: string[];
  error?: Sentence;
}

/** What the last check of a live source found. */
export interface Check extends Omit<Freshness, "mode"> {
  /** The input's stamp, if it differed from the imported one. */
  stamp?: string;
  /** When that stamp was first seen, and when the run of changes began; in milliseconds. */
  changedAt?: number;
  pendingSince?: number;
}

const UNCHECKED_AFTER_MS = 10_000;

/** A source's state as last recorded, by this process or any other. It does not look at the input. */
export function freshnessOf(context: Context, source: Source): Freshness {
  if (source.mode === "snapshot") {
    return { mode: "snapshot", state: "snapshot", checked_at: source.synced_at };
  }
  const { database } = context.locations;
  const check = lastCheck(database, source);
  const aged = check.state === "current" &&
    context.now().getTime() - Date.parse(check.checked_at) > UNCHECKED_AFTER_MS;
  return freshnessFrom(aged && !isWatched(database) ? { ...check, state: "unchecked" } : check);
}

export function freshnessFrom({ state, checked_at, pending_files, error }: Check): Freshness {
  return {
    mode: "live",
    state,
    checked_at,
    ...pending_files?.length ? { pending_files } : {},
    ...error ? { error } : {},
  };
}

/** Checks are kept beside the index, not in it, so that a query never waits for a sync's lock. */
function checksFolder(database: string): string {
  return `${database}.checks`;
}

function checkPath(database: string, source: Source): string {
  return join(checksFolder(database), `${source.id}.json`);
}

export function lastCheck(database: string, source: Source): Check {
  try {
    const { synced_at, check, error_parts } = JSON.parse(
      Deno.readTextFileSync(checkPath(database, source)),
    );
    if (error_parts) check.error = new Message(error_parts);
    if (synced_at === source.synced_at) return check;
  } catch {
    // There has been no check since the sync, or a crash lost it.
  }
  // A source that was rebuilt from its snapshot has never been compared with its input.
  return { state: source.stamp === null ? "unchecked" : "current", checked_at: source.synced_at };
}

export function saveCheck(database: string, source: Source, check: Check): void {
  const error_parts = check.error && partsOf(check.error);
  const draft = join(checksFolder(database), `.${randomHex(12)}.tmp`);
  try {
    Deno.mkdirSync(checksFolder(database), { recursive: true, mode: 0o700 });
    // Not flushed to the disk: that would cost more than the query, and the next check replaces it.
    Deno.writeTextFileSync(
      draft,
      JSON.stringify({ synced_at: source.synced_at, check, error_parts }),
    );
    Deno.renameSync(draft, checkPath(database, source));
  } catch {
    // A full or read-only disk must not stop queries.
    Deno.remove(draft).catch(() => {});
  }
}

export function forgetCheck(database: string, source: Source): void {
  unlessMissing(() => Deno.removeSync(checkPath(database, source)));
}

/** Tells every process that something is watching, until disposed of or until this one dies. */
export function declareWatching(database: string): Disposable {
  Deno.mkdirSync(checksFolder(database), { recursive: true, mode: 0o700 });
  const file = Deno.openSync(watchersPath(database), { read: true, write: true, create: true });
  file.lockSync(false);
  return file;
}

function isWatched(database: string): boolean {
  using file = unlessMissing(() => Deno.openSync(watchersPath(database)));
  return file !== undefined && !file.tryLockSync(true);
}

function watchersPath(database: string): string {
  return join(checksFolder(database), "watchers.lock");
}
