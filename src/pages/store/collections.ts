import * as z from "zod";
import { assertKnownFormat } from "../../base/errors.ts";
import { validate } from "../../base/schema.ts";
import { listDirectory, statOf } from "../../base/storage/files.ts";
import { isRecord, readJsonFile } from "../../base/storage/json.ts";
import { join } from "../../base/storage/path.ts";
import { MANIFEST_VERSION, manifestFile } from "./capture.ts";
import { bodyFile } from "./texts.ts";

/** A text as it was saved for one URL. */
export interface SavedText {
  url: string;
  title: string | null;
  retrieved_at: string;
  sha256: string;
  /** The absolute path of the body. */
  path: string;
}

export interface TaskText extends SavedText {
  source_id: string;
}

/** What the research area shows of one task. */
export interface TaskEvidence {
  research_id: string;
  directory: string;
  /** Anything cheap to find that changes when a source is added. */
  version: string;
  texts(): TaskText[];
}

export interface TaskEvidenceList {
  tasks: TaskEvidence[];
  /** Tasks that are registered, but whose folder is gone. */
  missing: number;
  errors: string[];
}

/** The archive or one task: a set of entries that come and go, but never change. */
export interface Collection {
  directory: string;
  researchId: string | null;
  /** While this stays the same, so do the entries. `null` promises nothing. */
  version: string | null;
  /** For each capture or source, by its ID, the way to load its texts. */
  entries(): Map<string, () => SavedText[]>;
}

// File systems keep coarse times, so a folder that changed just now can change again unnoticed.
const SETTLING_MS = 2500;

const manifestSchema = z.object({
  retrieved_at: z.string(),
  pages: z.array(z.object({
    requested_url: z.string(),
    title: z.string().nullish(),
    sha256: z.hash("sha256").nullish(),
  })),
});

export function archiveCollection(root: string): Collection {
  const changed = ["sources", "pages"].map((name) => Number(statOf(join(root, name))?.mtime ?? 0));
  const settled = changed.every((time) => Math.abs(Date.now() - time) > SETTLING_MS);
  return {
    directory: root,
    researchId: null,
    version: settled ? changed.join() : null,
    entries: () =>
      new Map(listCaptures(root).map((id) => [id, (): SavedText[] => captureTexts(root, id)])),
  };
}

export function taskCollection(task: TaskEvidence): Collection {
  return {
    directory: task.directory,
    researchId: task.research_id,
    version: task.version,
    entries: () => new Map(task.texts().map((text) => [text.source_id, (): SavedText[] => [text]])),
  };
}

/** The IDs of an archive's captures, oldest first. A name with a dot is one still being written. */
export function listCaptures(root: string): string[] {
  return listDirectory(join(root, "sources"))
    .filter(({ name, isDirectory }) => isDirectory && !name.startsWith("."))
    .map(({ name }) => name);
}

/** A body's place comes from its hash, so an edited manifest cannot point outside the archive. */
export function captureTexts(root: string, id: string): SavedText[] {
  const path = join(root, manifestFile(id));
  const json = readJsonFile(path);
  if (isRecord(json)) assertKnownFormat(path, json.schema_version, MANIFEST_VERSION);
  const { retrieved_at, pages } = validate(manifestSchema, json, `${path} is missing or damaged`);
  return pages.flatMap(({ requested_url: url, title = null, sha256 }) =>
    sha256 ? [{ url, title, retrieved_at, sha256, path: join(root, bodyFile(sha256)) }] : []
  );
}
