import { UserError } from "../base/errors.ts";
import { hashJson, sha256 } from "../base/hash.ts";
import { say, type Sentence, tool } from "../base/message.ts";
import { unlessMissing } from "../base/storage/files.ts";
import { findQuote } from "../pages/quotes.ts";
import { ageCaveats, cautionsOf } from "../pages/store/saved_text.ts";
import { changedEntries } from "../research/checks/freshness.ts";
import { openTask } from "../research/task/locate.ts";
import type { Citation as QuotedSource } from "../research/task/model.ts";
import { caveatsOfSource } from "../research/task/sources.ts";
import { holdTasks, type Task } from "../research/task/task.ts";
import type { Context } from "../settings/context.ts";
import type { WikiFolder } from "./folder.ts";
import type { Citation, ClaimReference, Evidence, HashedFile } from "./record.ts";

/** More than one page can cite, and far fewer than the files that a process may keep open. */
const MOST_TASKS_OPEN = 64;

/** The research tasks behind the Wiki as they are now, open for the length of one call. */
export class CitedTasks implements Disposable {
  readonly #tasks = new Map<string, Task>();
  readonly #hashes = new Map<string, string | undefined>();
  readonly #bookmarksChanged = new Map<string, boolean>();

  constructor(private readonly context: Context, private readonly folder: WikiFolder) {}

  /** A claim and its quotes, or a refusal that says why a page cannot rest on it. */
  evidenceFor({ research_id, claim_id }: ClaimReference): Evidence {
    const task = this.#task(research_id);
    try {
      return task.read(() => {
        const { status, statement, confidence, inference, citations } = task.claims
          .require(claim_id);
        if (status === "retracted") throw new UserError("It was retracted. Cite a live claim.");
        const quotes = citations.map((citation) => this.#citation(task, citation));
        return { research_id, claim_id, statement, confidence, inference, citations: quotes };
      });
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      throw unusable({ research_id, claim_id }, error.sentence);
    }
  }

  assertStillHolds(recorded: Evidence): void {
    if (substanceOf(this.evidenceFor(recorded)) === substanceOf(recorded)) return;
    throw unusable(
      recorded,
      "Its quotes or their saved files changed after the page was written. Restore the task's " +
        "files, or check the claim and write the page again.",
    );
  }

  /** The URLs that a claim quotes whose bookmarks changed or went after the task froze them. */
  changedBookmarkUrls({ research_id, citations }: Evidence): string[] {
    const task = this.#task(research_id);
    const changed = citations.filter(({ source_id, inventory_ids }) =>
      this.#bookmarksChanged.getOrInsertComputed(
        `${research_id}/${source_id}`,
        () => changedEntries(this.context, task, inventory_ids).length > 0,
      )
    );
    return [...new Set(changed.map(({ url }) => url))];
  }

  /** Runs `work` while no process can change the tasks of these claims. */
  whileUnchanged<Result>(claims: ClaimReference[], work: () => Result): Result {
    const tasks = new Set(claims.map(({ research_id }) => this.#task(research_id)));
    return holdTasks([...tasks], work);
  }

  [Symbol.dispose](): void {
    for (const task of this.#tasks.values()) task[Symbol.dispose]();
    this.#tasks.clear();
  }

  #task(id: string): Task {
    if (!this.#tasks.has(id) && this.#tasks.size >= MOST_TASKS_OPEN) this[Symbol.dispose]();
    return this.#tasks.getOrInsertComputed(id, () => openTask(this.context, id));
  }

  #citation(task: Task, { source_id, quote }: QuotedSource): Citation {
    const source = task.sources.require(source_id);
    if (source.review.verdict !== "accepted") {
      throw new UserError(
        say`Its source ${source_id} is ${source.review.verdict}. Cite another claim, or read the
          source and accept it with a source_review in ${tool("research_record")}.`,
      );
    }
    if (!findQuote(task.texts.require(source), quote)) {
      throw new UserError(
        `Its quote is not in the saved text of ${source_id}. Cite another claim.`,
      );
    }
    const { url, title, provider, retrieved_at, origin, evidence_kind } = source;
    return {
      source_id,
      url,
      title,
      quote,
      provider,
      retrieved_at,
      origin,
      evidence_kind,
      ...cautionsOf([...caveatsOfSource(source), ...ageCaveats(source)]),
      provenance: source.provenance ?? null,
      inventory_ids: source.inventory_ids,
      bookmark_refs: source.bookmark_refs,
      files: {
        text: { path: this.folder.nameOf(task.path(source.body_file!)), sha256: source.sha256! },
        manifest: this.#hashedFile(task, source.manifest_file),
        response: this.#hashedFile(task, source.response_file),
      },
    };
  }

  #hashedFile(task: Task, file: string | null): HashedFile | null {
    if (file === null) return null;
    const path = task.path(file);
    // One reply serves a whole batch of sources.
    const hash = this.#hashes
      .getOrInsertComputed(path, () => unlessMissing(() => sha256(Deno.readFileSync(path))));
    return hash === undefined ? null : { path: this.folder.nameOf(path), sha256: hash };
  }
}

/**
 * A hash of all that must stay the same in a claim's evidence. Paths are left out, since a task or
 * the Wiki may have moved.
 */
function substanceOf({ statement, citations }: Evidence): string {
  return hashJson([
    statement,
    citations.map(({ source_id, url, quote, inventory_ids, bookmark_refs, files }) => {
      const hashes = [files.text, files.manifest, files.response].map((file) => file?.sha256);
      return [source_id, url, quote, inventory_ids, bookmark_refs, hashes];
    }),
  ]);
}

function unusable({ research_id, claim_id }: ClaimReference, reason: Sentence): UserError {
  return new UserError(say`Claim ${claim_id} of ${research_id} cannot back a page. ${reason}`);
}
