import { UserError } from "../../base/errors.ts";
import { randomHex, sha256 } from "../../base/hash.ts";
import { argument, say } from "../../base/message.ts";
import { writeJsonFile } from "../../base/storage/json.ts";
import { characterCount } from "../../base/text/strings.ts";
import { canonicalUrl } from "../../base/url.ts";
import { bodyFile, saveBody } from "../../pages/store/texts.ts";
import type { Operation, Provenance, Source } from "../task/model.ts";
import { addSource, type NewSource } from "../task/sources.ts";
import { EVIDENCE_FOLDER } from "../task/store/schema.ts";
import { textFile } from "../task/store/texts.ts";
import type { Task } from "../task/task.ts";
import { findReplay, newOperation } from "./identity.ts";

export interface ImportRequest {
  operation_id: string;
  question_id: string;
  url: string;
  text: string;
  provenance: Provenance & { text_sha256?: string; [other: string]: unknown };
  inventory_ids?: string[];
  title?: string;
}

export interface ImportResult {
  status: Operation["status"];
  sources: Source[];
  replayed: boolean;
}

/** Saves text that the caller obtained itself, as one source marked `supplied`. */
export function importEvidence(
  task: Task,
  request: ImportRequest,
): ImportResult {
  return task.write(() => {
    const earlier = findReplay(task, request);
    const { status, source_ids } = earlier ?? runImport(task, request);
    const sources = source_ids.map((id) => task.sources.require(id));
    return { status, sources, replayed: earlier !== undefined };
  });
}

function runImport(task: Task, request: ImportRequest): Operation {
  const { operation_id, question_id, url, text, provenance } = request;
  task.assertActive();
  task.questions.require(question_id);
  assertFitsInventory(task, request);
  if (provenance.text_sha256 && provenance.text_sha256.toLowerCase() !== sha256(text)) {
    throw new UserError(
      `provenance.text_sha256 does not match the text, whose SHA-256 is ${sha256(text)}. ` +
        "Send the text unchanged, or leave the hash out.",
    );
  }
  const source = addSource(task, saveSupplied(task, request));
  const length = characterCount(text);
  const { inventory_ids } = source;
  // The caller supplied the text, so all of it counts as shown.
  task.ledger.note({ sha256: source.sha256!, parts: [[0, length]], length, inventory_ids });
  task.log("import", operation_id, { status: "ok" });
  return task.operations.put(operation_id, {
    ...newOperation(task, request, { kind: "import", question_id, urls: [url] }),
    status: "ok",
    finished_at: task.now(),
    source_ids: [source.id],
  });
}

function assertFitsInventory(task: Task, request: ImportRequest): void {
  const { url, provenance: { kind }, inventory_ids = [] } = request;
  for (const id of inventory_ids) task.inventory.require(id);
  if (kind === "external_report") return;
  const entries = task.queue.entriesFor(url);
  const isFile = kind === "local_document" && /^file:\/\//i.test(url);
  if (!canonicalUrl(url) && !isFile && entries.length === 0) {
    throw new UserError(
      "url must be an http or https URL, or one in the inventory. A local_document may have a " +
        "file:// URL, and an external_report any name.",
    );
  }
  const other = inventory_ids.find((id) => !entries.includes(id));
  if (other === undefined) return;
  throw new UserError(
    say`Inventory entry ${other} is for ${task.inventory.require(other).original_url}, not for
      this url. Another page does not count as reading it; leave it out of
      ${argument("inventory_ids")}.`,
  );
}

function saveSupplied(task: Task, request: ImportRequest): NewSource {
  const { text, ...described } = request;
  const { kind, provider, run_id, retrieved_at, published_at, crawled_at } = request.provenance;
  const hash = saveBody(task.path(EVIDENCE_FOLDER), text);
  const manifest_file = `${EVIDENCE_FOLDER}/import-${randomHex(16)}/manifest.json`;
  writeJsonFile(task.path(manifest_file), {
    schema_version: 1,
    imported_at: task.now(),
    ...described,
    sha256: hash,
    body_file: bodyFile(hash),
  });
  return {
    question_id: request.question_id,
    operation_id: request.operation_id,
    url: request.url,
    provider: provider ?? "host_import",
    retrieved_at: retrieved_at ? new Date(retrieved_at).toISOString() : task.now(),
    published_at,
    title: request.title ?? null,
    extraction_status: "extracted",
    content_kind: "supplied_text",
    evidence_kind: kind === "archived_page" ? "page" : kind,
    origin: "supplied",
    completeness: "unknown",
    possibly_truncated: false,
    sha256: hash,
    body_file: textFile(hash),
    manifest_file,
    response_file: null,
    provenance: { kind, provider, run_id, retrieved_at, published_at, crawled_at },
  };
}
