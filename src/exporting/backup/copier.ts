import { basename, join } from "node:path";
import {
  exists,
  listDirectory,
  realPath,
  removeTree,
  unlessMissing,
} from "../../base/storage/files.ts";
import { Database, isDamaged } from "../../base/storage/sqlite.ts";
import { plural } from "../../base/text/strings.ts";
import type { Context } from "../../settings/context.ts";
import { type LeftOut, machinePaths, SET_ASIDE_PREFIX } from "./archive.ts";
import type { Packer } from "./packer.ts";

/** A journal's content is in the copy of its database, and a draft is not yet a file of a store. */
const PASSING_FILE = /^\.[0-9a-f]{12}\.tmp$|^\.draft$/;
const JOURNAL = /-(?:wal|shm|journal)$/;
const MOST_PASSES = 5;

/** Walks the data folder and hands each file to the packer once. */
export class Copier {
  readonly leftOut: LeftOut[] = [];
  readonly warnings: string[] = [];
  readonly #copied = new Set<string>();
  /** Files and folders that no later pass looks at. */
  readonly #closed: Set<string>;
  readonly #index: string;

  constructor(
    private readonly context: Context,
    private readonly packer: Packer,
    private readonly scratch: string,
  ) {
    this.#closed = new Set(machinePaths(context.locations).map(realPath));
    this.#index = realPath(context.locations.database);
  }

  /** Copies a store whose lock the caller holds. What is added to it later stays out. */
  async copyOnce(path: string): Promise<void> {
    await this.#visit(path);
    this.#closed.add(path);
  }

  /**
   * The other stores have no lock. They write a file before the record that names it, and then leave
   * it alone. So once a pass finds nothing new, every record that was copied has its files.
   */
  async copyTheRest(): Promise<void> {
    for (let pass = 0; pass < MOST_PASSES; pass++) {
      const before = this.#copied.size;
      await this.#visitContents(this.packer.data);
      if (this.#copied.size === before) return;
    }
    this.warnings.push(
      "Pages were being saved the whole time, so the very last of them may lack their text. " +
        "Back up again when that work has ended.",
    );
  }

  async #visitContents(folder: string): Promise<void> {
    for (const { name } of listDirectory(folder)) {
      const path = join(folder, name);
      const isJournal = JOURNAL.test(name) && this.#isDatabase(path.replace(JOURNAL, ""));
      if (!isJournal && !PASSING_FILE.test(name)) await this.#visit(path);
    }
  }

  async #visit(path: string): Promise<void> {
    if (this.#closed.has(path)) return;
    const found = unlessMissing(() => Deno.lstatSync(path));
    if (!found) return;
    if (
      path === join(this.packer.data, basename(path)) && basename(path).startsWith(SET_ASIDE_PREFIX)
    ) {
      return this.#leaveOut("What an earlier restore set aside", path);
    }
    if (!found.isFile && !found.isDirectory) return this.#leaveOut("A link or special file", path);
    const isNew = !this.#copied.has(path);
    this.#copied.add(path);
    if (found.isDirectory) {
      if (isNew) await this.packer.addFolder(path);
      return await this.#visitContents(path);
    }
    this.#closed.add(path);
    this.context.progress(`Backing up: ${plural(this.packer.files, "file")}`);
    await (this.#isDatabase(path) ? this.#copyDatabase(path) : this.packer.addFile(path));
  }

  #isDatabase(path: string): boolean {
    return path.endsWith(".sqlite3") || path === this.#index;
  }

  async #copyDatabase(path: string): Promise<void> {
    const copy = join(this.scratch, "database");
    try {
      // Only a connection that may write can roll back what a killed process left half done.
      using database = new Database(path, { readOnly: !exists(`${path}-journal`) });
      this.context.progress(`Backing up ${basename(database.path)}`);
      await database.copyTo(copy);
    } catch (error) {
      if (!isDamaged(error)) throw error;
      this.warnings.push(`${path} is damaged, and was copied as it is.`);
      return await this.packer.addFile(path);
    }
    await this.packer.addFile(path, copy);
    removeTree(copy);
  }

  #leaveOut(what: string, path: string): void {
    this.#closed.add(path);
    this.leftOut.push({ what, path });
  }
}
