/** Copies a saved page into a task, so that the task stays whole without the archive. */
import { join } from "node:path";
import { UserError } from "../../base/errors.ts";
import { type ReaderFacts, readerFactsOf, saveCapture } from "../../pages/store/capture.ts";
import { readPageLog } from "../../pages/store/page_log.ts";
import type { Source } from "../task/model.ts";
import type { NewSource } from "../task/sources.ts";
import { EVIDENCE_FOLDER } from "../task/store/schema.ts";
import { textFile } from "../task/store/texts.ts";
import { Task } from "../task/task.ts";
import type { SavedCopy } from "./page_texts.ts";

/** The provider's name for a saved page whose real reader is not known. */
const SAVED = "saved";

/** Describes the copy as a source with the date on which the page was really read. */
export function copyIntoTask(
  task: Task,
  saved: SavedCopy,
  purpose: Pick<Source, "operation_id" | "question_id">,
): NewSource {
  const { url, title, retrieved_at, sha256, caveats, body, place: { path: _path, ...place } } =
    saved;
  const facts = { provider: SAVED, ...factsAt(task, saved) };
  const { provider } = facts;
  // A provider's reply also holds pages that are none of this task's business, so it stays where it
  // is. In its place the task keeps a note of where the text was found.
  const result = { ...place, sha256, caveats };
  const capture = saveCapture(task.path(EVIDENCE_FOLDER), {
    ...{ provider, urls: [url], retrieved_at },
    pages: [{ url, text: body, sha256, provider, retrieved_at }],
    reply: { tool: "saved_pages", arguments: { url }, result, character_limit_applied: false },
  }, new Date(task.now()));
  const isSupplied = caveats.includes("supplied_by_agent") || caveats.includes("supplied_by_user");
  return {
    ...purpose,
    url,
    ...facts,
    retrieved_at,
    title,
    extraction_status: "extracted",
    content_kind: caveats.includes("excerpts") ? "provider_excerpts" : "saved_text",
    evidence_kind: "page",
    origin: isSupplied ? "supplied" : "fetched",
    completeness: "unknown",
    possibly_truncated: caveats.includes("cut"),
    saved_caveats: caveats,
    sha256,
    body_file: textFile(sha256),
    manifest_file: `${EVIDENCE_FOLDER}/${capture.manifest_file}`,
    response_file: `${EVIDENCE_FOLDER}/${capture.response_file}`,
  };
}

/** The text has passed its hash, so it is usable even if what describes it has been damaged since. */
function factsAt(task: Task, { place, sha256 }: SavedCopy): ReaderFacts | undefined {
  const root = join(place.path, "..", "..");
  try {
    if (place.kind === "archive") {
      const logged = readPageLog(root, [sha256]).find((at) => at.capture_id === place.capture_id);
      return logged
        ? { provider: SAVED, published_at: logged.details?.published }
        : readerFactsOf(root, place.capture_id, place.url);
    }
    using other = Task.open(join(root, ".."), () => new Date(task.now()));
    const { provider, published_at, split_from_batch } = other.sources.require(place.source_id);
    return { provider, published_at, split_from_batch };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
  }
}
