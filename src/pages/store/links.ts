/**
 * What reading has shown of each URL, and when that changed. This is no cache: nobody can find out
 * again what a link did last year.
 */
import { join } from "node:path";
import { UserError } from "../../base/errors.ts";
import type { LinkStatus } from "../../base/link_status.ts";
import { exists } from "../../base/storage/files.ts";
import { Database, isDamaged } from "../../base/storage/sqlite.ts";
import { urlKey } from "../../base/url.ts";
import type { Context } from "../../settings/context.ts";
import { assertStorable } from "../../settings/storage_rule.ts";

const MIGRATIONS = [`
  CREATE TABLE links (
    url_key TEXT PRIMARY KEY,
    link TEXT NOT NULL -- A Link as JSON.
  ) WITHOUT ROWID;

  -- One row for each read that found something other than the read before it.
  CREATE TABLE changes (
    url_key TEXT NOT NULL,
    finding TEXT NOT NULL -- A Finding as JSON.
  );
  CREATE INDEX changes_by_url ON changes (url_key);

  -- Hosts with a public name that were last found at a private address.
  CREATE TABLE private_hosts (host TEXT PRIMARY KEY) WITHOUT ROWID;
`];

/** What one read showed of a link. */
export interface Finding {
  status: LinkStatus;
  checked_at: string;
  /** `direct`, or the name of a provider. */
  reader: string;
  /** Why there was no text, or doubtful text, as a code such as `challenge`. */
  problem?: string;
  http_status?: number;
  /** The new address of a `moved` link. */
  moved_to?: string;
}

/** The version of a page that its site last confirmed, and that we have the text of. */
export interface KnownVersion {
  sha256: string;
  confirmed_at: string;
  etag?: string;
  last_modified?: string;
}

/** The finding that stands for a link, and what is remembered across reads. */
export interface Link extends Finding {
  /** When it got this status. */
  since: string;
  /** Our last try, which may have been too weak to replace the finding. */
  tried_at: string;
  /** Our last try gave no text of the page. A provider may well read a link that is `blocked`. */
  read_failed: boolean;
  /** Some read found its host to be private. Away from its network, nothing else shows that. */
  private_host?: true;
  /** In how many runs in a row its host did not exist while other hosts answered. */
  runs_without_host?: number;
  version?: KnownVersion;
  /** When the Wayback Machine last had no copy of it. */
  no_archived_copy_at?: string;
}

export function linksPath({ locations }: Pick<Context, "locations">): string {
  return join(locations.data, "stores", "links.sqlite3");
}

/** What is known of each URL, in order. One that was never read, or is `unchecked`, has nothing. */
export function linksOf(context: Context, urls: string[]): (Link | undefined)[] {
  return readLinks(context, (store) => urls.map((url) => linkIn(store, url))) ??
    urls.map(() => undefined);
}

/** The findings that changed something about a link, oldest first. */
export function historyOf(context: Context, url: string): Finding[] {
  const sql = "SELECT finding FROM changes WHERE url_key = ? ORDER BY rowid";
  const rows = readLinks(context, (store) => store.column<string>(sql, urlKey(url))) ?? [];
  return rows.map((finding) => JSON.parse(finding));
}

export function countLinks(context: Context): number {
  return readLinks(context, (store) => store.value<number>("SELECT count(*) FROM links")) ?? 0;
}

/** Replaces some links in one write. `revise` gives `undefined` to leave a link as it is. */
export function reviseLinks<Item extends { url: string }>(
  context: Context,
  items: Item[],
  revise: (known: Link | undefined, item: Item) => Link | undefined,
): void {
  if (items.length === 0) return;
  using store = openToWrite(context);
  store.write(() => {
    for (const item of items) {
      const key = urlKey(item.url);
      const known = linkIn(store, item.url);
      const link = revise(known, item);
      if (!link) continue;
      store.run("INSERT OR REPLACE INTO links VALUES (?, ?)", key, JSON.stringify(link));
      if (known && isSameFinding(known, link)) continue;
      store.run("INSERT INTO changes VALUES (?, ?)", key, JSON.stringify(findingOf(link)));
    }
  });
}

export function privateHosts(context: Context): string[] {
  const sql = "SELECT host FROM private_hosts ORDER BY host";
  return readLinks(context, (store) => store.column<string>(sql)) ?? [];
}

export function markHost(context: Context, host: string, isPrivate: boolean): void {
  using store = openToWrite(context);
  if (isPrivate) store.run("INSERT OR IGNORE INTO private_hosts VALUES (?)", host);
  else store.run("DELETE FROM private_hosts WHERE host = ?", host);
}

/** Only the fields of a finding. */
export function findingOf(whole: Finding): Finding {
  const { status, checked_at, reader, problem, http_status, moved_to } = whole;
  return { status, checked_at, reader, problem, http_status, moved_to };
}

function isSameFinding(a: Finding, b: Finding): boolean {
  return a.status === b.status && a.problem === b.problem && a.moved_to === b.moved_to;
}

function openToWrite(context: Context): Database {
  const path = linksPath(context);
  if (!exists(path)) assertStorable(path, "The record of links");
  return new Database(path, { migrations: MIGRATIONS });
}

function readLinks<Result>(
  context: Context,
  read: (store: Database) => Result,
): Result | undefined {
  const path = linksPath(context);
  if (!exists(path)) return undefined;
  try {
    using store = new Database(path, { migrations: MIGRATIONS, readOnly: true });
    return store.formatVersion === 0 ? undefined : store.read(() => read(store));
  } catch (error) {
    if (!isDamaged(error)) throw error;
    throw new UserError(
      `${path} is damaged. Restore it from a backup, or move it away: every link is then ` +
        "unchecked until it is read again, and no saved page is lost.",
    );
  }
}

function linkIn(store: Database, url: string): Link | undefined {
  const row = store.get<{ link: string }>("SELECT link FROM links WHERE url_key = ?", urlKey(url));
  return row && JSON.parse(row.link);
}
