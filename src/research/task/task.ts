import { join } from "node:path";
import { assertKnownFormat, UserError } from "../../base/errors.ts";
import { say, tool } from "../../base/message.ts";
import { Database, isDamaged, isUnwritable } from "../../base/storage/sqlite.ts";
import { compareText } from "../../base/text/strings.ts";
import type {
  BulkExclusion,
  Claim,
  Conflict,
  ExternalRun,
  FocusedBookmark,
  InventoryEntry,
  InventoryReview,
  Operation,
  Question,
  SavedBatch,
  Source,
  TaskEvent,
  TaskPlan,
  TaskState,
} from "./model.ts";
import { AddedCollection, Collection } from "./store/collection.ts";
import { Ledger, type ShownText } from "./store/ledger.ts";
import { Queue } from "./store/queue.ts";
import { MIGRATIONS, STATE_FILE, upgradeFormat } from "./store/schema.ts";
import { SavedTexts } from "./store/texts.ts";

// Finishing a large task keeps other writers waiting while it checks every text and renders.
const BUSY_MS = 60_000;

/**
 * One task folder, open for the length of a call. Its state is one SQLite file with a rollback
 * journal: unlike a write-ahead log, that leaves a single file, which opens where it is read-only.
 */
export class Task implements Disposable {
  readonly inventory: Collection<InventoryEntry>;
  readonly focusedBookmarks: Collection<FocusedBookmark>;
  readonly questions: Collection<Question>;
  readonly sources: Collection<Source>;
  readonly claims: Collection<Claim>;
  readonly conflicts: Collection<Conflict>;
  readonly reviews: Collection<InventoryReview>;
  readonly exclusions: Collection<BulkExclusion>;
  readonly operations: Collection<Operation>;
  readonly runs: Collection<ExternalRun>;
  readonly batches: Collection<SavedBatch>;
  readonly events: Collection<TaskEvent>;
  readonly ledger: Ledger;
  readonly queue: Queue;
  readonly texts: SavedTexts;
  readonly #header: Collection<TaskPlan | TaskState>;
  #plan?: TaskPlan;

  private constructor(
    readonly directory: string,
    private readonly database: Database,
    private readonly clock: () => Date,
  ) {
    this.#header = new Collection(database, "header", "header");
    this.inventory = new Collection(database, "inventory", "inventory entry");
    this.focusedBookmarks = new Collection(database, "bookmark_context", "bookmark");
    this.questions = new Collection(database, "questions", "question");
    this.sources = new Collection(database, "sources", "source");
    this.claims = new Collection(database, "claims", "claim");
    this.conflicts = new Collection(database, "conflicts", "conflict");
    this.reviews = new Collection(database, "inventory_reviews", "review of");
    this.exclusions = new AddedCollection(database, "bulk_exclusions", "bulk exclusion");
    this.operations = new Collection(database, "operations", "operation");
    this.runs = new Collection(database, "external_runs", "external run");
    this.batches = new Collection(database, "batches", "batch");
    this.events = new Collection(database, "events", "event");
    this.ledger = new Ledger(new AddedCollection(database, "shown_texts", "shown text"));
    this.queue = new Queue(database);
    this.texts = new SavedTexts(directory);
  }

  static create(directory: string, clock: () => Date, plan: TaskPlan, state: TaskState): Task {
    const options = { migrations: MIGRATIONS, journal: "delete" } as const;
    const task = new Task(directory, new Database(join(directory, STATE_FILE), options), clock);
    task.write(() => {
      task.#header.put("plan", plan);
      task.#header.put("state", state);
    });
    return task;
  }

  /** Opens a folder that holds a state file. Most callers want `openTask`, which takes an ID. */
  static open(directory: string, clock: () => Date): Task {
    using opened = new DisposableStack();
    // Even a reader opens the file for writing, so that it can roll back what a killed process left
    // half written.
    const path = join(directory, STATE_FILE);
    const database = opened.use(namingDamage(path, () => new Database(path, { busyMs: BUSY_MS })));
    const task = new Task(directory, database, clock);
    const version = task.read(() => database.formatVersion);
    assertKnownFormat(path, version, MIGRATIONS.length);
    if (version === 0) throw damaged(path);
    opened.move();
    return task;
  }

  get plan(): TaskPlan {
    return this.#plan ??= this.read(() => this.#header.find("plan") as TaskPlan);
  }

  get id(): string {
    return this.plan.research_id;
  }

  get state(): TaskState {
    return this.read(() => this.#header.find("state") as TaskState);
  }

  now(): string {
    return this.clock().toISOString();
  }

  path(file: string): string {
    return join(this.directory, file);
  }

  /** Runs `work` against one consistent state. */
  read<Result>(work: () => Result): Result {
    return namingDamage(this.database.path, () => this.database.read(work));
  }

  /** Runs `work` all or nothing, while no other process changes the task. */
  write<Result>(work: () => Result): Result {
    return namingDamage(this.database.path, () => this.database.write(work));
  }

  /** Within a write, runs `work` and takes back only its changes if it throws. */
  attempt<Result>(work: () => Result): Result {
    this.database.exec("SAVEPOINT attempt");
    try {
      const result = work();
      this.database.exec("RELEASE attempt");
      return result;
    } catch (error) {
      // Any other error ends the whole write, which SQLite may have rolled back already.
      if (error instanceof UserError) this.database.exec("ROLLBACK TO attempt; RELEASE attempt");
      throw error;
    }
  }

  update(changes: Partial<TaskState>): void {
    this.#header.put("state", { ...this.state, ...changes, updated_at: this.now() });
  }

  /** Notes a change in the task's history. */
  log(kind: string, subject: string | null, detail: object = {}): void {
    upgradeFormat(this.database);
    this.events.add("e", { at: this.now(), kind, subject, detail });
    this.update({});
  }

  /** Notes what a result shows the agent. A finished or read-only task can still be read. */
  noteShown(texts: ShownText[]): void {
    if (texts.length === 0 || this.state.status !== "active") return;
    try {
      this.write(() => texts.forEach((shown) => this.ledger.note(shown)));
    } catch (error) {
      if (!isUnwritable(error)) throw error;
    }
  }

  assertActive(): void {
    const { status } = this.state;
    if (status === "active") return;
    const cure = status === "incomplete"
      ? say`Continue it with ${tool("research_record")} and the entry
        {"kind": "resume", "text": "why"}.`
      : say`That is final; begin another with ${tool("research_start")}.`;
    throw new UserError(say`Task ${this.id} is ${status} and takes no changes. ${cure}`);
  }

  /** The sources linked to an inventory entry, oldest first. */
  sourcesOf(entryId: string): Source[] {
    return this.sources.where("position IN (SELECT source FROM links WHERE entry = ?)", entryId);
  }

  pendingOperations(): Operation[] {
    return this.operations.where("body ->> 'status' = 'pending'");
  }

  [Symbol.dispose](): void {
    this.database[Symbol.dispose]();
  }
}

/** Keeps tasks from changing while `work`, which must be synchronous, runs. */
export function holdTasks<Result>(tasks: Task[], work: () => Result): Result {
  // Every holder locks in the same order, so that no two wait for each other.
  const [first, ...others] = tasks.toSorted((a, b) => compareText(a.id, b.id));
  return first ? first.write(() => holdTasks(others, work)) : work();
}

function namingDamage<Result>(path: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw isDamaged(error) && !(error instanceof UserError) ? damaged(path) : error;
  }
}

function damaged(path: string): UserError {
  return new UserError(
    `${path} is damaged. It was left untouched; restore it from a backup.`,
  );
}
