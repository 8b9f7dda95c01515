import { messageOf, UserError } from "../base/errors.ts";
import { sha256 } from "../base/hash.ts";
import { argument, say, tool, typedAs } from "../base/message.ts";
import { removeTree } from "../base/storage/files.ts";
import { formatJson } from "../base/storage/json.ts";
import { lock } from "../base/storage/lock.ts";
import { groupDigits, oneLine, sliceCharacters } from "../base/text/strings.ts";
import type { Context } from "../settings/context.ts";
import { claimDirectory } from "../settings/storage_rule.ts";
import { CitedTasks } from "./cited_tasks.ts";
import { wikiDirectory, WikiFolder } from "./folder.ts";
import { copyName, renderCopy, renderRevision } from "./page_markdown.ts";
import { CATALOG_FILE, LOG_FILE, updateReaderFiles } from "./reader_files.ts";
import {
  claimsOf,
  type Page,
  type PageLink,
  type PageRecord,
  type PinnedLink,
  type RevisionFiles,
} from "./record.ts";
import { type Artifacts, FORMAT_VERSION, type IndexEntry, Wiki } from "./wiki.ts";

const MAX_CLAIMS = 24;
const MAX_RECORD_BYTES = 900_000;
const MAX_PAGES = 5000;
const OPENING_CHARACTERS = 120;

export interface WriteRequest {
  page_id: string;
  page: Page;
  change_note: string;
  expected_revision: number;
}

export interface Written {
  page_id: string;
  revision: number;
  status: "written";
  artifacts: Artifacts & { page_file: string };
  warnings: string[];
}

/** Publishes a page's next revision. Until `index.json` is replaced, nothing is published. */
export async function writePage(context: Context, request: WriteRequest): Promise<Written> {
  const { page_id, page, change_note } = request;
  const claims = claimsOf(page);
  if (claims.length > MAX_CLAIMS) {
    throw overLimit(`The page cites ${claims.length} claims`, MAX_CLAIMS);
  }

  const folder = new WikiFolder(wikiDirectory(context));
  claimDirectory(context.locations, folder.root, "wiki");
  using _lock = await lock(folder.pathOf(".lock"));
  const before = Wiki.open(context);
  const previous = revisionToReplace(before, request);
  const links = page.links.map((link) => pinLink(before, page_id, link));
  // A symlink among the files for readers is refused now, while that still publishes nothing.
  for (const name of [copyName(page_id), CATALOG_FILE, LOG_FILE]) folder.pathOf(name);
  const warnings = warningsOf(() => updateReaderFiles(before));

  using tasks = new CitedTasks(context, folder);
  const after = tasks.whileUnchanged(claims, () =>
    publish(before, {
      format_version: FORMAT_VERSION,
      page_id,
      revision: (previous?.revision ?? 0) + 1,
      updated_at: context.now().toISOString(),
      change_note,
      page,
      previous,
      links,
      evidence: claims.map((claim) => tasks.evidenceFor(claim)),
    }));
  warnings.push(...warningsOf(() => updateReaderFiles(after)));

  const entry = after.entry(page_id);
  const artifacts = { ...after.artifacts(entry), page_file: folder.pathOf(copyName(page_id)) };
  return { page_id, revision: entry.revision, status: "written", artifacts, warnings };
}

function revisionToReplace(wiki: Wiki, request: WriteRequest): RevisionFiles | null {
  const { page_id, expected_revision } = request;
  const entry = wiki.entries.get(page_id);
  const found = entry?.revision ?? 0;
  if (expected_revision !== found) {
    const state = entry
      ? say`is at revision ${found}. Read the page again with ${tool("wiki_get")}, then
        replace it with ${typedAs(`expected_revision: ${found}`, `--expected-revision ${found}`)}.`
      : say`does not exist. Use 0 to create it, or ${tool("wiki_list")} to find the page.`;
    throw new UserError(
      say`${argument("expected_revision")} is ${expected_revision}, but "${page_id}" ${state}`,
    );
  }
  if (entry) return intactFiles(wiki, entry);
  if (wiki.entries.size < MAX_PAGES) return null;
  throw new UserError(
    `The Wiki holds ${groupDigits(MAX_PAGES)} pages, which is its limit. ` +
      "Add to an existing page, or start another Wiki with the wiki.directory setting.",
  );
}

function pinLink(wiki: Wiki, from: string, link: PageLink): PinnedLink {
  if (link.page_id === from) throw new UserError(`"${from}" links to itself. Remove that link.`);
  const target = wiki.entry(link.page_id, "Write that page first, or remove the link to it.");
  return { ...link, title: target.title, ...intactFiles(wiki, target) };
}

function intactFiles(wiki: Wiki, entry: IndexEntry): RevisionFiles {
  wiki.read(entry.page_id, entry);
  return { revision: entry.revision, record: entry.record, markdown: entry.markdown };
}

function publish(before: Wiki, record: PageRecord): Wiki {
  const { folder } = before;
  const json = formatJson(record);
  const bytes = new TextEncoder().encode(json).length;
  if (bytes > MAX_RECORD_BYTES) {
    throw overLimit(`With its quotes the page takes ${groupDigits(bytes)} bytes`, MAX_RECORD_BYTES);
  }
  // An empty index is saved before the first revision, so that revisions without an index always
  // mean that the index was lost.
  if (before.entries.size === 0) before.save();
  const stem = `revisions/${record.page_id}/${record.revision}-${sha256(json).slice(0, 12)}`;
  try {
    const after = before.with(entryFor(before, record, {
      revision: record.revision,
      record: folder.write(`${stem}.json`, json),
      markdown: folder.write(`${stem}.md`, renderRevision(record)),
    }));
    after.save();
    return after;
  } catch (error) {
    for (const ending of [".json", ".md"]) removeTree(folder.pathOf(stem + ending));
    throw error;
  }
}

function entryFor(before: Wiki, record: PageRecord, files: RevisionFiles): IndexEntry {
  const { page_id, updated_at, page, evidence } = record;
  const lastCopy = before.entries.get(page_id)?.copy_sha256.slice(0, 1) ?? [];
  return {
    page_id,
    title: page.title,
    kind: page.kind,
    updated_at,
    claim_count: evidence.length,
    opening: sliceCharacters(oneLine(page.sections[0]!.text), 0, OPENING_CHARACTERS),
    ...files,
    copy_sha256: [sha256(renderCopy(record)), ...lastCopy],
  };
}

/** The files for readers follow from `index.json`, so trouble with them is only a warning. */
function warningsOf(update: () => string[]): string[] {
  try {
    return update();
  } catch (error) {
    return [`The files for readers are behind until the next write: ${messageOf(error)}`];
  }
}

function overLimit(finding: string, limit: number): UserError {
  const cure = "Split it into pages that link to each other.";
  return new UserError(`${finding}, and the limit is ${groupDigits(limit)}. ${cure}`);
}
