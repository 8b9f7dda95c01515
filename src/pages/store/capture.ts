/** A capture keeps one reply of a provider: what was asked, what came back, and the texts in it. */
import { join } from "node:path";
import * as z from "zod";
import { assertKnownFormat } from "../../base/errors.ts";
import { randomHex, sha256 } from "../../base/hash.ts";
import { validate } from "../../base/schema.ts";
import {
  ensureDirectory,
  listDirectory,
  removeTree,
  writeDurably,
} from "../../base/storage/files.ts";
import { formatJson, isRecord, readJsonFile } from "../../base/storage/json.ts";
import { ageCaveats, caveatsOf, type SavedText } from "./saved_text.ts";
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

const manifestSchema = z.object({
  provider: z.string().optional(),
  retrieved_at: z.string(),
  pages: z.array(z.looseObject({
    requested_url: z.string(),
    title: z.string().nullish(),
    sha256: z.hash("sha256").nullish(),
  })),
});

/** IDs sort by the time of saving. */
export function newCaptureId(now: Date): string {
  return `${now.toISOString().replace(/[-:.]/g, "")}-${randomHex(12)}`;
}

export function manifestFile(captureId: string): string {
  return `sources/${captureId}/manifest.json`;
}

/** Saves an attempt's reply, its manifest and its texts. The capture appears whole or not at all. */
export function saveCapture(root: string, attempt: Attempt, now: Date): Capture {
  const reply = attempt.reply!;
  const id = newCaptureId(now);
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

/** The IDs of an archive's captures, oldest first. A name with a dot is one still being written. */
export function listCaptures(root: string): string[] {
  return listDirectory(join(root, "sources"))
    .filter(({ name, isDirectory }) => isDirectory && !name.startsWith("."))
    .map(({ name }) => name);
}

/** Who read a page, and what they said of it that the index does not keep. */
export interface ReaderFacts {
  provider: string;
  published_at?: string;
  split_from_batch?: boolean;
}

const readerSchema = z.object({
  provider: z.string(),
  pages: z.array(z.object({
    requested_url: z.string(),
    provider_published_at: z.string().nullish(),
    split_from_batch: z.boolean().optional(),
  })),
});

/** Gives nothing for a capture of the page log, which has no manifest. */
export function readerFactsOf(root: string, id: string, url: string): ReaderFacts | undefined {
  const { data: manifest } = readerSchema.safeParse(readJsonFile(join(root, manifestFile(id))));
  const page = manifest?.pages.find(({ requested_url }) => requested_url === url);
  return manifest && {
    provider: manifest.provider,
    published_at: page?.provider_published_at ?? undefined,
    split_from_batch: page?.split_from_batch,
  };
}

/** A manifest's `body_file` is not read, so an edited one cannot point outside the archive. */
export function captureTexts(root: string, id: string): SavedText[] {
  const { provider, retrieved_at, pages } = readManifest(root, id);
  return pages.flatMap(({ requested_url: url, title = null, sha256, ...facts }) => {
    const caveats = [...caveatsOf(facts), ...ageCaveats({ provider })];
    return sha256 ? [{ url, title, retrieved_at, sha256, caveats }] : [];
  });
}

/** The URLs that a capture is about, whether or not it has their text. */
export function requestedUrls(root: string, id: string): string[] {
  return readManifest(root, id).pages.map(({ requested_url }) => requested_url);
}

function readManifest(root: string, id: string): z.infer<typeof manifestSchema> {
  const path = join(root, manifestFile(id));
  const json = readJsonFile(path);
  if (isRecord(json)) assertKnownFormat(path, json.schema_version, MANIFEST_VERSION);
  return validate(manifestSchema, json, `${path} is missing or damaged`);
}
