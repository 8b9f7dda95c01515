/** Fills a new task with all that still holds of the task that it updates. */
import { dirname } from "node:path";
import { ensureDirectory, exists, isWithin, realPath } from "../../base/storage/files.ts";
import { originalOf } from "../../pages/quotes.ts";
import { saveBody } from "../../pages/store/texts.ts";
import { reviewIssues } from "../checks/rules.ts";
import { copyIntoTask } from "../reading/copy.ts";
import { reopenUnsupported } from "../records/conclusions.ts";
import type { ChangedPage, Citation, Claim, InventoryReview, Source } from "../task/model.ts";
import { addSource, updateStage } from "../task/sources.ts";
import { EVIDENCE_FOLDER } from "../task/store/schema.ts";
import type { Task } from "../task/task.ts";
import type { PageChange } from "./changed_pages.ts";

/** These stand in the report, as the agent's own reasons do. */
const REASONS = {
  en: {
    lostQuote: (day: string) => `The page no longer had the quote on ${day}.`,
    outdated: "The earlier review no longer holds.",
  },
  zh: {
    lostQuote: (day: string) => `${day} 保存的页面中已没有这条引文。`,
    outdated: "先前的审阅已不再成立。",
  },
};

/** Questions, claims and conflicts keep their IDs, so that `[c8]` in an answer means what it did. */
export function carryOver(earlier: Task, task: Task, changes: PageChange[]): ChangedPage[] {
  return new Succession(earlier, task, changes).carryOver();
}

class Succession {
  /** The copy of each source of the earlier task, by its ID there. */
  readonly #copies = new Map<string, Source>();
  readonly #changeOfSource = new Map<string, PageChange>();
  readonly #changeOfEntry = new Map<string | undefined, PageChange>();
  /** By the hash and URL of a newer text. */
  readonly #newerSources = new Map<string, Source>();

  constructor(
    private readonly earlier: Task,
    private readonly task: Task,
    private readonly changes: PageChange[],
  ) {
    for (const change of changes) {
      this.#changeOfEntry.set(change.inventory_id, change);
      for (const { id } of change.sources) this.#changeOfSource.getOrInsert(id, change);
    }
  }

  carryOver(): ChangedPage[] {
    const { earlier, task } = this;
    const claims = earlier.claims.all();
    this.#copySources(claims);
    const broken = new Map<PageChange, string[]>();
    for (const claim of claims) {
      for (const change of new Set(this.#copyClaim(claim))) {
        broken.getOrInsert(change, []).push(claim.id);
      }
    }
    for (const question of earlier.questions.all()) task.questions.put(question.id, question);
    for (const conflict of earlier.conflicts.all()) task.conflicts.put(conflict.id, conflict);
    for (const exclusion of earlier.exclusions.all()) task.exclusions.put(exclusion.id, exclusion);
    reopenUnsupported(task);
    for (const { id } of task.inventory.all()) this.#copyStanding(id);
    this.#copyLedger();
    return this.changes.map((change) => (
      { url: change.newer.url, broken_claim_ids: broken.get(change) ?? [] }
    ));
  }

  /** A source is left behind if nothing cites it, and it is damaged, outdated or unbookmarked. */
  #copySources(claims: Claim[]): void {
    const { earlier, task } = this;
    const cited = new Set(claims.flatMap(({ citations }) => citations.map((at) => at.source_id)));
    for (const source of earlier.sources.all()) {
      const { id, inventory_ids, sha256 } = source;
      const isWanted = inventory_ids.length === 0 || task.queue.entriesFor(source.url).length > 0;
      const holds = !this.#changeOfSource.has(id) && (!sha256 || earlier.texts.isIntact(source));
      if (cited.has(id) || (isWanted && holds)) this.#copySource(source);
    }
  }

  #copySource(source: Source): void {
    const { earlier, task } = this;
    const { id, inventory_ids: _entries, bookmark_refs: _bookmarks, review, ...facts } = source;
    if (source.sha256) saveBody(task.path(EVIDENCE_FOLDER), earlier.texts.require(source));
    const copy = addSource(task, {
      ...facts,
      operation_id: null,
      manifest_file: this.#copyFile(source.manifest_file),
      response_file: this.#copyFile(source.response_file),
    });
    this.#copies.set(id, task.sources.put(copy.id, { ...copy, review }));
  }

  #copyFile(file: string | null): string | null {
    if (file === null) return null;
    const [from, to] = [realPath(this.earlier.path(file)), this.task.path(file)];
    const isEvidence = isWithin(realPath(this.earlier.path(EVIDENCE_FOLDER)), from) &&
      isWithin(this.task.path(EVIDENCE_FOLDER), to);
    if (!isEvidence || !exists(from)) return null;
    ensureDirectory(dirname(to));
    // One reply serves a whole batch of sources.
    if (!exists(to)) Deno.copyFileSync(from, to);
    return file;
  }

  /** Gives the changes that broke the claim. A quote that a changed page still has moves to its new text. */
  #copyClaim(claim: Claim): PageChange[] {
    const isActive = claim.status === "active";
    const quotes = claim.citations.map((citation) => {
      const change = isActive ? this.#changeOfSource.get(citation.source_id) : undefined;
      return { citation, change, quote: change && originalOf(change.newer.body, citation.quote) };
    });
    const breaking = quotes.flatMap(({ change, quote }) => change && !quote ? change : []);
    const citations = quotes.map(({ citation, change, quote }) =>
      change && breaking.length === 0
        ? { source_id: this.#newerSource(change, citation).id, quote: quote! }
        : this.#citation(citation)
    );
    const day = breaking[0]?.newer.retrieved_at.slice(0, 10);
    const retraction = day && REASONS[this.task.plan.language].lostQuote(day);
    // Without its ref, the claim leaves that name free for the agent who does the update.
    const { ref: _ref, ...kept } = claim;
    this.task.claims.put(claim.id, {
      ...kept,
      citations,
      ...retraction && { status: "retracted", retraction },
    });
    return breaking;
  }

  /** A text that still has the quotes is the same page, so the verdict on the older one stands. */
  #newerSource({ newer }: PageChange, { source_id }: Citation): Source {
    return this.#newerSources.getOrInsertComputed(`${newer.sha256} ${newer.url}`, () => {
      const { question_id, review: { verdict } } = this.#copies.get(source_id)!;
      const purpose = { operation_id: null, question_id };
      const source = addSource(this.task, copyIntoTask(this.task, newer, purpose));
      return this.task.sources.put(source.id, { ...source, review: { verdict, text: null } });
    });
  }

  #citation({ source_id, quote }: Citation): Citation {
    return { source_id: this.#copies.get(source_id)!.id, quote };
  }

  #copyStanding(entryId: string): void {
    const { earlier, task } = this;
    const earlierReview = earlier.reviews.find(entryId);
    const review = earlierReview && this.#carriedReview(earlierReview);
    if (review) task.reviews.put(entryId, review);
    updateStage(task, entryId);
    const isOpen = !review || review.disposition === "blocked";
    // Whoever does the update has seen no text yet, so `next` must give every open page.
    if (isOpen) task.queue.setStage(entryId, "untried");
  }

  /** A review that no longer holds leaves its entry open, and keeps its live claims for the next. */
  #carriedReview(review: InventoryReview): InventoryReview | undefined {
    const { inventory_id, source_ids, citations, question_ids } = review;
    const sources = [...source_ids, ...citations.map(({ source_id }) => source_id)];
    if (!this.#changeOfEntry.has(inventory_id) && sources.every((id) => this.#copies.has(id))) {
      const carried = {
        ...review,
        source_ids: source_ids.map((id) => this.#copies.get(id)!.id),
        citations: citations.map((citation) => this.#citation(citation)),
      };
      const holds = review.disposition !== "reviewed" ||
        reviewIssues(this.task, carried).length === 0;
      if (holds) return carried;
    }
    const claim_ids = review.claim_ids
      .filter((id) => this.task.claims.require(id).status === "active");
    if (claim_ids.length === 0) return undefined;
    const text = REASONS[this.task.plan.language].outdated;
    const evidence = { question_ids, claim_ids, source_ids: [], citations: [] };
    return { inventory_id, disposition: "blocked", text, ...evidence };
  }

  /** An outdated text is left out, so that its page cannot be judged again without a new look. */
  #copyLedger(): void {
    const outdated = new Set(
      this.changes.flatMap(({ sources }) => sources.map(({ sha256 }) => sha256)),
    );
    const current = new Set(
      [...this.#copies].filter(([id]) => !this.#changeOfSource.has(id)).map(([, at]) => at.sha256),
    );
    for (const shown of this.earlier.ledger.all()) {
      if (outdated.has(shown.sha256) && !current.has(shown.sha256)) continue;
      const inventory_ids = shown.inventory_ids.filter((id) => !this.#changeOfEntry.has(id));
      this.task.ledger.note({ ...shown, inventory_ids });
    }
  }
}
