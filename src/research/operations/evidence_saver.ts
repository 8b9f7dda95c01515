import { messageOf } from "../../base/errors.ts";
import { clip } from "../../base/text/strings.ts";
import { type Capture, saveCapture } from "../../pages/store/capture.ts";
import type { ProviderName } from "../../settings/schema.ts";
import {
  type AttemptSummary,
  byProvider,
  type ReadAttempt,
  type Reply,
  summariseAttempts,
} from "../../web/read/attempt.ts";
import type { Extract } from "../../web/read/extract.ts";
import type { Reading } from "../../web/read/waterfall.ts";
import { type Failure, recordOf } from "../task/model/failures.ts";
import type { Outcome } from "../task/outcome.ts";
import type { NewSource } from "../task/sources.ts";
import { EVIDENCE_FOLDER } from "../task/store/schema.ts";
import { textFile } from "../task/store/texts.ts";
import type { Task } from "../task/task.ts";

export const ARCHIVE_ERROR = "archive_error";

export interface FetchReport {
  attempts: (Omit<AttemptSummary, "error_kind"> & { error_kind?: string })[];
  unresolved_urls: string[];
  remaining_providers: ProviderName[];
  skipped_providers: ProviderName[];
  out_of_time?: string;
  /** For each URL, the place of its best source among the operation's sources. */
  best: number[];
  /** Replies that were paid for, and could not be saved as evidence. */
  unsaved_replies: Reply[];
}

/** Saves a fetch's replies as they arrive, and turns them into sources. */
export class EvidenceSaver {
  readonly #saved = new Map<ReadAttempt, { capture?: Capture; error?: string }>();

  constructor(
    private readonly task: Task,
    private readonly purpose: Pick<NewSource, "operation_id" | "question_id">,
  ) {}

  save(attempt: ReadAttempt): void {
    try {
      const root = this.task.path(EVIDENCE_FOLDER);
      const capture = attempt.reply && saveCapture(root, attempt, new Date(this.task.now()));
      this.#saved.set(attempt, { capture });
    } catch (error) {
      this.#saved.set(attempt, { error: `The reply could not be saved: ${messageOf(error)}` });
    }
  }

  sources(attempts = [...this.#saved.keys()]): NewSource[] {
    return attempts.flatMap((attempt) =>
      attempt.pages.map((page) => this.#sourceOf(page, attempt))
    );
  }

  outcomeOf(reading: Reading): Outcome<FetchReport> {
    const { attempts, remaining_providers, skipped_providers } = reading;
    const withheld = reading.pages.filter((page) => page.extraction_status === "withheld");
    const pages = [...attempts.flatMap(({ pages }) => pages), ...withheld];
    const sources = [...this.sources(attempts), ...withheld.map((page) => this.#sourceOf(page))];
    // A URL that the deadline kept from every provider gets no source, and so stays untried.
    const unsent = reading.pages.filter((page) => !pages.includes(page)).map(({ url }) => url);
    const best = reading.pages.map((page) => pages.indexOf(page)).filter((at) => at >= 0);
    const unresolved = best.map((at) => sources[at]!)
      .filter(({ url, sha256 }) => sha256 === null || reading.unresolved_urls.includes(url));
    const unsaved = attempts.filter((attempt) => this.#saved.get(attempt)!.error);
    const summaries = byProvider(attempts).map((own) => this.#summaryOf(own));
    const isClean = unresolved.length + unsaved.length + unsent.length === 0;
    return {
      status: isClean ? "ok" : unresolved.length < best.length ? "partial" : "error",
      ...recordOf([
        ...summaries.filter(({ error }) => error).map(({ provider, error_kind }): Failure => (
          { kind: "provider_failed", provider, code: error_kind! }
        )),
        ...unresolved.map(({ url, content_kind, extraction_status }) =>
          pageFailure(url, content_kind ?? extraction_status)
        ),
        ...unsent.map((url) => pageFailure(url, "not_sent")),
      ]),
      sources,
      result: {
        attempts: summaries,
        unresolved_urls: [...unresolved.map(({ url }) => url), ...unsent],
        remaining_providers,
        skipped_providers,
        out_of_time: reading.out_of_time,
        best,
        unsaved_replies: unsaved.map(({ reply }) => reply!),
      },
    };
  }

  #summaryOf(attempts: ReadAttempt[]): FetchReport["attempts"][number] {
    const error = attempts.map((attempt) => this.#saved.get(attempt)!.error).find(Boolean);
    const summary = summariseAttempts(attempts);
    return error ? { ...summary, status: "error", error, error_kind: ARCHIVE_ERROR } : summary;
  }

  #sourceOf(page: Extract, attempt?: ReadAttempt): NewSource {
    const { capture, error } = attempt && this.#saved.get(attempt) || {};
    const { url, retrieved_at, title, completeness, possibly_truncated } = page;
    const sha256 = capture ? page.sha256 : null;
    return {
      ...this.purpose,
      url,
      provider: page.provider ?? "none",
      retrieved_at,
      published_at: page.provider_published_at ?? undefined,
      title,
      extraction_status: error && page.sha256 ? ARCHIVE_ERROR : page.extraction_status,
      content_kind: sha256 && page.content_kind,
      evidence_kind: "page",
      origin: "fetched",
      completeness,
      possibly_truncated,
      suspect: page.suspect,
      split_from_batch: page.split_from_batch,
      sha256,
      body_file: sha256 && textFile(sha256),
      manifest_file: capture ? `${EVIDENCE_FOLDER}/${capture.manifest_file}` : null,
      response_file: capture ? `${EVIDENCE_FOLDER}/${capture.response_file}` : null,
    };
  }
}

function pageFailure(url: string, code: string): Failure {
  return { kind: "page_failed", url: clip(url, 200), code };
}
