import { dirname } from "node:path";
import { backup, DatabaseSync, type SQLInputValue, type StatementSync } from "node:sqlite";
import { assertKnownFormat } from "../errors.ts";
import { ensureDirectory, exists, statOf } from "./files.ts";

export type SqlValue = SQLInputValue;

/** An SQL script, or a function for what SQL cannot do. */
export type Migration = string | ((database: Database) => void);

export interface OpenOptions {
  /** One step per format version, oldest first. The first creates the schema. */
  migrations?: Migration[];
  /** What a database in memory starts as a copy of. */
  copyOf?: Database;
  readOnly?: boolean;
  /** `wal` lets readers go on during a write; `delete` keeps the store a single file at rest. */
  journal?: "wal" | "delete";
  /**
   * Makes a new file give back the room of what is deleted. `VACUUM` is no use: it attaches a
   * database, which the runtime refuses to a program whose permissions are limited.
   */
  shrinks?: boolean;
  /** How long to wait for another process's write. */
  busyMs?: number;
}

/**
 * The only class that calls SQLite. It caches statements, and handles transactions and format
 * versions.
 */
export class Database implements Disposable {
  readonly path: string;
  /**
   * True if the file was copied into memory because its disk takes no writes. Such a copy sees no
   * later change, so it must not be kept open.
   */
  readonly isFrozen: boolean = false;
  readonly #connection: DatabaseSync;
  readonly #statements = new Map<string, StatementSync>();
  readonly #functions = new Set<string>();

  constructor(path: string, options: OpenOptions = {}) {
    const { migrations, readOnly = false, busyMs = 10_000 } = options;
    if (!readOnly && path !== ":memory:") createPrivately(path);
    this.path = path;
    try {
      this.#connection = options.copyOf
        ? inMemory(options.copyOf.#connection.serialize())
        : connect(path, readOnly, busyMs);
    } catch (error) {
      // Even reading a WAL store creates files beside it, which fails on a read-only disk. If its
      // journal is empty, the main file holds everything and can be read into memory.
      if (!readOnly || !isUnwritable(error) || statOf(`${path}-wal`)?.size) throw error;
      this.#connection = inMemory(Deno.readFileSync(path));
      this.isFrozen = true;
    }
    try {
      if (migrations) assertKnownFormat(path, this.formatVersion, migrations.length);
      if (migrations && !readOnly) this.#migrate(migrations, options, busyMs);
    } catch (error) {
      this.#connection.close();
      throw error;
    }
  }

  get formatVersion(): number {
    return this.value<number>("PRAGMA user_version")!;
  }

  /** Runs statements that take no parameters. */
  exec(script: string): void {
    this.#connection.exec(script);
  }

  run(sql: string, ...parameters: SqlValue[]): { changes: number; lastRowId: number } {
    const { changes, lastInsertRowid } = this.prepare(sql).run(...parameters);
    return { changes: Number(changes), lastRowId: Number(lastInsertRowid) };
  }

  all<Row>(sql: string, ...parameters: SqlValue[]): Row[] {
    return this.prepare(sql).all(...parameters) as Row[];
  }

  get<Row>(sql: string, ...parameters: SqlValue[]): Row | undefined {
    return this.prepare(sql).get(...parameters) as Row | undefined;
  }

  /** The first column of every row. */
  column<Value>(sql: string, ...parameters: SqlValue[]): Value[] {
    return this.all<object>(sql, ...parameters).map((row) => Object.values(row)[0]);
  }

  /** The first column of the first row. */
  value<Value>(sql: string, ...parameters: SqlValue[]): Value | undefined {
    const row = this.get<object>(sql, ...parameters);
    return row && Object.values(row)[0];
  }

  prepare(sql: string): StatementSync {
    return this.#statements.getOrInsertComputed(sql, () => this.#connection.prepare(sql));
  }

  /** Lets SQL call a function. A name keeps its first definition, so that statements stay cached. */
  define(name: string, compute: (...values: SqlValue[]) => SqlValue): void {
    if (this.#functions.has(name)) return;
    this.#connection.function(name, { deterministic: true }, compute);
    this.#functions.add(name);
  }

  /** Runs `work` as one write, all or nothing. Inside another transaction it joins that one. */
  write<Result>(work: () => Result): Result {
    return this.#transaction("BEGIN IMMEDIATE", work);
  }

  /** Runs `work` against one consistent state, whatever other processes write meanwhile. */
  read<Result>(work: () => Result): Result {
    return this.#transaction("BEGIN", work);
  }

  /** Writes the database as it is at one moment to a new file, journal included. */
  async copyTo(path: string): Promise<void> {
    // All pages go in one step, since a write between two steps would start the copy again.
    await backup(this.#connection, path, { rate: 2 ** 31 - 1 });
  }

  [Symbol.dispose](): void {
    if (this.#connection.isOpen) this.#connection.close();
  }

  #transaction<Result>(begin: string, work: () => Result): Result {
    if (this.#connection.isTransaction) return work();
    this.exec(begin);
    try {
      const result = work();
      this.exec("COMMIT");
      return result;
    } finally {
      // SQLite has already rolled back after some errors, such as a full disk.
      if (this.#connection.isTransaction) this.exec("ROLLBACK");
    }
  }

  #migrate(
    migrations: Migration[],
    { journal = "wal", shrinks }: OpenOptions,
    busyMs: number,
  ): void {
    if (this.formatVersion === migrations.length) return;
    retryWhileBusy(busyMs, () => {
      if (shrinks) this.exec("PRAGMA auto_vacuum = FULL");
      this.exec(`PRAGMA journal_mode = ${journal}`);
    });
    this.write(() => {
      for (const step of migrations.slice(this.formatVersion)) {
        if (typeof step === "string") this.exec(step);
        else step(this);
      }
      this.exec(`PRAGMA user_version = ${migrations.length}`);
    });
  }
}

/**
 * Creates the file for its owner only, since SQLite would make it readable by all. A file that
 * exists must not be opened here: closing any descriptor of a file drops every lock that this
 * process's connections hold on it.
 */
function createPrivately(path: string): void {
  if (exists(path)) return;
  ensureDirectory(dirname(path));
  Deno.openSync(path, { write: true, create: true, mode: 0o600 }).close();
}

/** Opens a connection and reads through it once, so that any trouble shows now. */
function connect(path: string, readOnly: boolean, timeout: number): DatabaseSync {
  const connection = new DatabaseSync(path, { readOnly, timeout });
  try {
    connection.exec("PRAGMA user_version");
    return connection;
  } catch (error) {
    connection.close();
    throw error;
  }
}

function inMemory(file: Uint8Array): DatabaseSync {
  const connection = new DatabaseSync(":memory:");
  // Bytes 18 and 19 of the header ask for a WAL, which memory cannot have.
  connection.deserialize(file.fill(1, 18, 20));
  return connection;
}

/** A change of journal mode fails at once, without the busy wait, when two processes race. */
function retryWhileBusy(waitMs: number, work: () => void): void {
  const deadline = performance.now() + waitMs;
  while (true) {
    try {
      return work();
    } catch (error) {
      if (!isBusy(error) || performance.now() > deadline) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5 + Math.random() * 10);
    }
  }
}

export function isBusy(error: unknown): boolean {
  return error instanceof Error && /database is locked/.test(error.message);
}

export function isDamaged(error: unknown): boolean {
  return error instanceof Error && /malformed|not a database|corrupt/.test(error.message);
}

export function isUnwritable(error: unknown): boolean {
  return error instanceof Error &&
    /unable to open|disk I\/O|disk is full|readonly/.test(error.message);
}
