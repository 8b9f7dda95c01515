import { sha256 } from "../base/hash.ts";
import { writeAll } from "../base/storage/files.ts";
import { fold } from "../base/text/fold.ts";
import { fileLink, inlineText, markdownTable } from "../base/text/markdown.ts";
import { blocks, compareText, plural } from "../base/text/strings.ts";
import { copyName, renderCopy } from "./page_markdown.ts";
import type { PageKind, PageRecord } from "./record.ts";
import type { IndexEntry, Wiki } from "./wiki.ts";

export const CATALOG_FILE = "index.md";
export const LOG_FILE = "log.md";

/**
 * Brings the files for readers up to the last write: the page's copy, the catalog, then the log.
 * The log goes last, so a write that it lacks was cut short, and is finished here.
 *
 * @returns A note for each edit that had to be set aside.
 */
export function updateReaderFiles(wiki: Wiki): string[] {
  const entry = wiki.lastWritten;
  if (!entry) return [];
  const log = wiki.folder.read(LOG_FILE);
  if (log?.includes(entry.markdown.path)) return [];
  const record = wiki.read(entry.page_id, entry);
  const notes = setEditsAside(wiki, entry);
  wiki.folder.write(copyName(entry.page_id), renderCopy(record));
  wiki.folder.write(CATALOG_FILE, renderCatalog(wiki));
  using file = Deno.openSync(wiki.folder.pathOf(LOG_FILE), APPEND);
  writeAll(file, new TextEncoder().encode((log ? "" : "# Log\n") + logEntry(record, entry)));
  return notes;
}

const APPEND: Deno.OpenOptions = { append: true, create: true, mode: 0o600 };

/** People type into the page that is open in their editor, and the next write must not erase that. */
function setEditsAside({ folder }: Wiki, { page_id, copy_sha256 }: IndexEntry): string[] {
  const text = folder.read(copyName(page_id));
  if (text === undefined || copy_sha256.includes(sha256(text))) return [];
  const kept = folder.write(`pages/${page_id}.edited-${sha256(text).slice(0, 12)}.md`, text);
  return [`${copyName(page_id)} had been edited. That text is kept as ${kept.path}.`];
}

export function renderCatalog({ pages }: Wiki): string {
  const byTitle = pages.map((entry) => ({ entry, key: fold(entry.title) }))
    .sort((a, b) => compareText(a.key, b.key)).map(({ entry }) => entry);
  const section = (heading: string, kind: PageKind): string => {
    const rows = byTitle.filter((entry) => entry.kind === kind).map(catalogRow);
    const header = ["Page", "ID", "Revision", "Updated", "Claims", "Begins"];
    return rows.length > 0 ? blocks(`## ${heading}`, markdownTable(header, rows)) : "";
  };
  const catalog = blocks(
    "# Wiki",
    `${plural(pages.length, "page")}, each tied to quotes from saved sources. ` +
      `The ${fileLink("log", LOG_FILE)} lists every change.`,
    section("Topics", "topic"),
    section("Entities", "entity"),
  );
  return `${catalog}\n`;
}

function catalogRow(entry: IndexEntry): string[] {
  return [
    fileLink(entry.title, copyName(entry.page_id)),
    inlineText(entry.page_id),
    String(entry.revision),
    inlineText(entry.updated_at.slice(0, 10)),
    String(entry.claim_count),
    inlineText(entry.opening),
  ];
}

function logEntry(record: PageRecord, { markdown }: IndexEntry): string {
  const { page_id, revision, updated_at, page } = record;
  const tasks = new Set(record.evidence.map(({ research_id }) => research_id));
  return `
## [${updated_at.slice(0, 10)}] write | ${inlineText(page.title)} (r${revision})

- Change: ${inlineText(record.change_note)}
- Research: ${[...tasks].join(", ")}
- Page: ${fileLink(page_id, copyName(page_id))}, ${fileLink(`revision ${revision}`, markdown.path)}
`;
}
