import { exists } from "../../base/storage/files.ts";
import { join } from "../../base/storage/path.ts";
import type { Database } from "../../base/storage/sqlite.ts";
import type { Context } from "../../settings/context.ts";
import { loadSettings } from "../../settings/settings.ts";
import { archiveCollection, taskCollection, type TaskEvidenceList } from "../store/collections.ts";
import { readBody } from "../store/texts.ts";
import { withIndex } from "./index_store.ts";
import { markDamaged, refreshIndex } from "./refresh.ts";

/** One place where a text is saved. */
export type Occurrence =
  & (
    | { kind: "archive"; capture_id: string }
    | { kind: "research"; research_id: string; source_id: string }
  )
  & { path: string; url: string; retrieved_at: string };

export interface Document {
  sha256: string;
  title: string | null;
  text: string;
  /** Newest first. */
  occurrences: Occurrence[];
}

interface OccurrenceRow {
  research_id: string | null;
  name: string;
  sha256: string;
  path: string;
  url: string;
  title: string | null;
  retrieved_at: string;
}

/** Runs `work` on an index that is up to date with the archive and with every task's evidence. */
export function withFreshIndex<Result>(
  context: Context,
  { tasks, errors }: TaskEvidenceList,
  work: (index: Database, faults: string[]) => Result,
): Promise<Result> {
  const root = loadSettings(context).archive.directory;
  const collections = [archiveCollection(root), ...tasks.map(taskCollection)];
  const anythingSaved = tasks.length > 0 || exists(join(root, "sources"));
  return withIndex(context, anythingSaved, async (index, trouble) => {
    const faults = await refreshIndex(context, index, collections);
    return work(index, [...trouble ? [trouble] : [], ...errors, ...faults]);
  });
}

/** A document with its hash-checked text, or `undefined` if no copy of it is intact any more. */
export function loadDocument(index: Database, id: number): Document | undefined {
  const rows = index.all<OccurrenceRow>(
    `SELECT research_id, name, sha256, path, url, title, retrieved_at
     FROM occurrences JOIN entries ON entries.id = entry JOIN collections ON directory = collection
     WHERE document = ? ORDER BY retrieved_at DESC, occurrences.id DESC`,
    id,
  );
  const texts = new Map<string, string | undefined>();
  const intact = rows.filter(({ path, sha256 }) =>
    texts.getOrInsertComputed(path, () => readBody(path, sha256)) !== undefined
  );
  for (const [path, text] of texts) if (text === undefined) markDamaged(index, id, path);
  const [newest] = intact;
  return newest && {
    sha256: newest.sha256,
    title: intact.find(({ title }) => title)?.title ?? null,
    text: texts.get(newest.path)!,
    occurrences: intact.map(toOccurrence),
  };
}

function toOccurrence({ research_id, name, path, url, retrieved_at }: OccurrenceRow): Occurrence {
  return research_id === null
    ? { kind: "archive", capture_id: name, path, url, retrieved_at }
    : { kind: "research", research_id, source_id: name, path, url, retrieved_at };
}
