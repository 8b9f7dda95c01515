import * as z from "zod";
import { assertKnownFormat, notFound, UserError } from "../base/errors.ts";
import { say, type Sentence, tool } from "../base/message.ts";
import { validate } from "../base/schema.ts";
import { exists } from "../base/storage/files.ts";
import { formatJson, isRecord, parseJson } from "../base/storage/json.ts";
import { compareText } from "../base/text/strings.ts";
import { suggestion } from "../base/text/suggest.ts";
import type { Context } from "../settings/context.ts";
import { assertClaimable } from "../settings/storage_rule.ts";
import { wikiDirectory, WikiFolder } from "./folder.ts";
import type { PageRecord, RevisionFiles } from "./record.ts";

export const FORMAT_VERSION = 1;
const INDEX_FILE = "index.json";

const hashedFile = z.object({ path: z.string(), sha256: z.string() });

const entrySchema = z.object({
  page_id: z.string(),
  title: z.string(),
  kind: z.enum(["topic", "entity"]),
  revision: z.int().min(1),
  updated_at: z.string(),
  claim_count: z.int(),
  opening: z.string(),
  record: hashedFile,
  markdown: hashedFile,
  /** What `pages/<page_id>.md` holds unless somebody edited it: this revision or the last. */
  copy_sha256: z.array(z.string()),
});

const indexSchema = z.object({
  last_written: z.string().nullable(),
  pages: z.record(z.string(), entrySchema),
});

/** A page's line in `index.json`: its current revision, and all that a listing needs. */
export type IndexEntry = z.output<typeof entrySchema>;

export interface Artifacts {
  record_file: string;
  markdown_file: string;
}

/** The Wiki at one moment. Revisions never change, so reading needs no lock. */
export class Wiki {
  private constructor(
    readonly folder: WikiFolder,
    readonly entries: ReadonlyMap<string, IndexEntry>,
    readonly lastWritten: IndexEntry | undefined,
  ) {}

  /** Reads `index.json`. A Wiki that does not exist yet is empty; nothing is created. */
  static open(context: Context): Wiki {
    const folder = new WikiFolder(wikiDirectory(context));
    assertClaimable(folder.root, "wiki");
    const { pages, last_written } = readIndex(folder);
    const entries = new Map(Object.entries(pages));
    return new Wiki(folder, entries, entries.get(last_written ?? ""));
  }

  /** Every page, by ID. */
  get pages(): IndexEntry[] {
    return [...this.entries.values()].sort((a, b) => compareText(a.page_id, b.page_id));
  }

  entry(pageId: string, cure: Sentence = say`${tool("wiki_list")} shows its pages.`): IndexEntry {
    const entry = this.entries.get(pageId);
    if (entry) return entry;
    const nearest = suggestion(pageId, [...this.entries.keys()]);
    throw notFound(pageId, say`The Wiki has no page "${pageId}".${nearest} ${cure}`);
  }

  /** A revision, once both of its files have passed their hash checks. */
  read(pageId: string, files: RevisionFiles): PageRecord {
    this.folder.readIntact(files.markdown);
    return this.readRecord(pageId, files);
  }

  /** Checks only the record, not its Markdown, for a scan that passes over most pages. */
  readRecord(pageId: string, files: RevisionFiles): PageRecord {
    const record: PageRecord = JSON.parse(this.folder.readIntact(files.record));
    if (record.page_id === pageId && record.revision === files.revision) return record;
    const path = this.folder.pathOf(files.record.path);
    throw new UserError(
      `${path} is not revision ${files.revision} of "${pageId}", so the page's history is broken. ` +
        `Restore ${INDEX_FILE} from a backup.`,
    );
  }

  /** A page's revisions, newest first. Each is found through the one after it. */
  *history(pageId: string): Generator<{ record: PageRecord; files: RevisionFiles }> {
    for (let files: RevisionFiles | null = this.entry(pageId); files;) {
      const record = this.read(pageId, files);
      yield { record, files };
      files = record.previous;
    }
  }

  artifacts({ record, markdown }: RevisionFiles): Artifacts {
    return {
      record_file: this.folder.pathOf(record.path),
      markdown_file: this.folder.pathOf(markdown.path),
    };
  }

  /** The Wiki with `entry` as its page's current revision. Only {@link save} publishes it. */
  with(entry: IndexEntry): Wiki {
    return new Wiki(this.folder, new Map(this.entries).set(entry.page_id, entry), entry);
  }

  save(): void {
    const pages = Object.fromEntries(this.pages.map((entry) => [entry.page_id, entry]));
    const last_written = this.lastWritten?.page_id ?? null;
    this.folder.write(
      INDEX_FILE,
      formatJson({ format_version: FORMAT_VERSION, last_written, pages }),
    );
  }
}

function readIndex(folder: WikiFolder): z.output<typeof indexSchema> {
  const path = folder.pathOf(INDEX_FILE);
  // Look at this first: a first write in another process saves the index before any revision.
  const hasRevisions = exists(folder.pathOf("revisions"));
  const text = folder.read(INDEX_FILE);
  if (text === undefined) {
    if (!hasRevisions) return { pages: {}, last_written: null };
    throw new UserError(`${path} is missing, though revisions exist. Restore it from a backup.`);
  }
  const index = parseJson(text, path);
  if (isRecord(index)) assertKnownFormat(path, index.format_version, FORMAT_VERSION);
  return validate(indexSchema, index, `${path} is damaged; restore it from a backup`);
}
