import { randomHex, sha256 } from "../../base/hash.ts";
import { ensureDirectory, removeTree, writeDurably } from "../../base/storage/files.ts";
import { formatJson } from "../../base/storage/json.ts";
import { join } from "../../base/storage/path.ts";
import { bodyFile, saveBody } from "./texts.ts";

export const MANIFEST_VERSION = 2;

/** A provider's try at some URLs. */
export interface Attempt {
  provider: string;
  urls: string[];
  retrieved_at: string;
  pages: PageOutcome[];
  reply?: { tool: string; arguments: unknown; result: unknown; character_limit_applied: boolean };
}

/** What an attempt made of one URL. The manifest also keeps any other fields that it has. */
interface PageOutcome {
  url: string;
  text: string | null;
  sha256: string | null;
  provider: string | null;
  retrieved_at: string;
}

/** A saved reply. The paths are relative to the archive's root. */
export interface Capture {
  capture_id: string;
  manifest_file: string;
  response_file: string;
}

export function manifestFile(captureId: string): string {
  return `sources/${captureId}/manifest.json`;
}

/** Saves an attempt's reply, its manifest and its texts. The capture appears whole or not at all. */
export function saveCapture(root: string, attempt: Attempt, now: Date): Capture {
  const reply = attempt.reply!;
  const id = `${now.toISOString().replace(/[-:.]/g, "")}-${randomHex(12)}`;
  const response = formatJson(reply.result);
  const manifest = {
    schema_version: MANIFEST_VERSION,
    capture_id: id,
    provider: attempt.provider,
    tool: reply.tool,
    retrieved_at: attempt.retrieved_at,
    archived_at: now.toISOString(),
    requested_urls: attempt.urls,
    request_arguments: reply.arguments,
    character_limit_applied: reply.character_limit_applied,
    response_sha256: sha256(response),
    pages: attempt.pages.map(manifestEntry),
  };

  for (const { text } of attempt.pages) if (text !== null) saveBody(root, text);
  const draft = join(root, "sources", `.${id}`);
  try {
    ensureDirectory(draft);
    writeDurably(join(draft, "response.json"), response);
    writeDurably(join(draft, "manifest.json"), formatJson(manifest));
    Deno.renameSync(draft, join(root, "sources", id));
  } catch (error) {
    removeTree(draft);
    throw error;
  }
  return {
    capture_id: id,
    manifest_file: manifestFile(id),
    response_file: `sources/${id}/response.json`,
  };
}

function manifestEntry(page: PageOutcome): object {
  const { url, text: _text, provider: _provider, retrieved_at: _time, ...facts } = page;
  return { requested_url: url, ...facts, body_file: page.sha256 && bodyFile(page.sha256) };
}
