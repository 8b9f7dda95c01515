/** Brings the index up to date with files that it was not told about. */
import { join } from "node:path";
import { messageOf } from "../../base/errors.ts";
import { listDirectory, statOf } from "../../base/storage/files.ts";
import type { Database } from "../../base/storage/sqlite.ts";
import { groupDigits, plural } from "../../base/text/strings.ts";
import type { Context } from "../../settings/context.ts";
import { captureTexts, listCaptures } from "../store/capture.ts";
import { PAGE_LOG_FILE, readPageLog } from "../store/page_log.ts";
import type { SavedText } from "../store/saved_text.ts";
import { bodyPath, readBody } from "../store/texts.ts";
import { type Collection, writeIndex } from "./writer.ts";

const PROGRESS_STEP = 100;
// Other calls and processes get a turn between two writes, and a killed one loses little work.
const CHARACTERS_PER_WRITE = 2_000_000;
// File systems keep coarse times, so a folder that changed just now can change again unnoticed.
const SETTLING_MS = 2500;

/** What a collection holds now. */
export interface Listing extends Collection {
  /** Anything cheap to find that changes when the entries do. `null` promises nothing. */
  version: string | null;
  /** The texts of each capture or source, by its ID. `null` is a capture whose manifest is unread. */
  entries: Map<string, SavedText[] | null>;
}

/** Whether the index has all of a collection, so that there is no need to list it. */
export function isCurrent(index: Database, folder: string, version: string | null): boolean {
  const sql = "SELECT 1 FROM collections WHERE folder = ? AND version = ?";
  return index.value(sql, folder, version) !== undefined;
}

/** While nothing is saved or deleted, this looks at three paths. Gives the faults that it met. */
export async function catchUpWithArchive(
  context: Context,
  index: Database,
  folder: string,
): Promise<string[]> {
  const changed = ["sources", "pages", PAGE_LOG_FILE]
    .map((name) => Number(statOf(join(folder, name))?.mtime ?? 0));
  const isSettled = changed.every((time) => Math.abs(Date.now() - time) > SETTLING_MS);
  const version = isSettled ? changed.join() : null;
  if (isCurrent(index, folder, version)) return [];

  forgetCollections(index, "research_id IS NULL", [folder]);
  noteMissingFiles(index, folder);
  const faults: string[] = [];
  const captures = attempt(() => listCaptures(folder), faults) ?? [];
  const entries: Listing["entries"] = new Map(captures.map((id) => [id, null]));
  for (const page of attempt(() => readPageLog(folder), faults) ?? []) {
    entries.set(page.capture_id, [page]);
  }
  const listing = { folder, research_id: null, version: faults.length ? null : version, entries };
  return [...faults, ...await catchUpWith(context, index, listing)];
}

/** Adds the entries that are new, and removes those that are gone. Gives the faults that it met. */
export async function catchUpWith(
  context: Context,
  index: Database,
  listing: Listing,
): Promise<string[]> {
  const { folder, entries } = listing;
  const known = new Set(index.column<string>(
    "SELECT name FROM entries WHERE collection = (SELECT id FROM collections WHERE folder = ?)",
    folder,
  ));
  const faults = await addEntries(
    context,
    index,
    listing,
    [...entries.keys()].filter((name) => !known.has(name)),
  );
  const gone = [...known.difference(entries)];
  writeIndex(index, (writer) => {
    const id = writer.setVersion(listing, null);
    for (const name of gone) {
      index.run("DELETE FROM entries WHERE collection = ? AND name = ?", id, name);
    }
    if (gone.length > 0) writer.eraseUnusedTexts();
    // Another process may have worked from an older or a newer listing meanwhile.
    const count = index.value("SELECT count(*) FROM entries WHERE collection = ?", id);
    if (count === entries.size) writer.setVersion(listing, listing.version);
  });
  return faults;
}

/** Forgets the texts of every task but those whose evidence is in these folders. */
export function keepTasks(index: Database, folders: string[]): void {
  forgetCollections(index, "research_id IS NOT NULL", folders);
}

/** Takes back the damaged texts whose files match their hash again. */
export function readmitMended(index: Database): void {
  const damaged = index.all<{ id: number; folder: string; sha256: string }>(
    "SELECT id, folder, sha256 FROM placed_copies WHERE text IS NULL",
  );
  for (const { id, folder, sha256 } of damaged) {
    const body = readBody(bodyPath(folder, sha256), sha256);
    if (body === undefined) continue;
    writeIndex(index, (writer) => {
      index.run("UPDATE copies SET text = ? WHERE id = ?", writer.addText(sha256, body), id);
    });
  }
}

/** Leaves copies out of every search, until their files match their hashes again. */
export function markDamaged(index: Database, copies: number[]): void {
  if (copies.length === 0) return;
  writeIndex(index, (writer) => {
    for (const id of copies) index.run("UPDATE copies SET text = NULL WHERE id = ?", id);
    writer.removeUnusedTexts();
  });
}

/** Lets a server answer other calls in the middle of long work, and ends it if it was cancelled. */
export async function giveWay({ signal }: Context): Promise<void> {
  await new Promise((resume) => setTimeout(resume));
  signal.throwIfAborted();
}

async function addEntries(
  context: Context,
  index: Database,
  listing: Listing,
  names: string[],
): Promise<string[]> {
  const faults: string[] = [];
  for (let done = 0; done < names.length;) {
    if (context.deadline.aborted) {
      const left = plural(names.length - done, "capture");
      return [`Not yet indexed, for lack of time: ${left}. The next search goes on.`, ...faults];
    }
    writeIndex(index, (writer) => {
      while (done < names.length && writer.characters < CHARACTERS_PER_WRITE) {
        if (done % PROGRESS_STEP === 0) {
          context.progress(
            `Indexing saved pages: ${groupDigits(done)} of ${groupDigits(names.length)}`,
          );
        }
        const name = names[done++]!;
        const texts = listing.entries.get(name) ??
          attempt(() => captureTexts(listing.folder, name), faults);
        if (texts) writer.addEntry(listing, name, texts);
      }
    });
    await giveWay(context);
  }
  return faults;
}

function forgetCollections(index: Database, kind: string, kept: string[]): void {
  const where = `WHERE ${kind} AND folder NOT IN (SELECT value FROM json_each(?))`;
  if (!index.value(`SELECT 1 FROM collections ${where}`, JSON.stringify(kept))) return;
  writeIndex(index, (writer) => {
    index.run(`DELETE FROM collections ${where}`, JSON.stringify(kept));
    writer.eraseUnusedTexts();
  });
}

/** A search reads only the texts that it shows, so it would not notice that others are gone. */
function noteMissingFiles(index: Database, folder: string): void {
  const copies = index.all<{ id: number; sha256: string }>(
    "SELECT id, sha256 FROM placed_copies WHERE folder = ? AND text IS NOT NULL",
    folder,
  );
  const files = new Set(listDirectory(join(folder, "pages")).map(({ name }) => name));
  markDamaged(index, copies.filter(({ sha256 }) => !files.has(`${sha256}.md`)).map(({ id }) => id));
}

/** One capture that cannot be read hides no other. */
function attempt<Value>(read: () => Value, faults: string[]): Value | undefined {
  try {
    return read();
  } catch (error) {
    faults.push(messageOf(error));
  }
}
