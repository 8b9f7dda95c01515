import assert from "node:assert/strict";
import { UserError } from "../../src/base/errors.ts";
import { readIndex } from "../../src/library/sources/store.ts";
import { callTool } from "../../src/tools/definition/tool.ts";
import { searchBookmarksTool } from "../../src/tools/library/queries.ts";
import {
  indexStatusTool,
  sourceHistoryTool,
  syncPackageTool,
} from "../../src/tools/library/sources.ts";
import { hashesUnder } from "../support/files.ts";
import { Sandbox } from "../support/sandbox.ts";

/** A sandbox whose library tools run in this process, on a clock that the test moves. */
export class Library extends Sandbox {
  database = this.path("data/index.sqlite3");
  time = Date.UTC(2030, 0, 15);
  shared = this.context({ now: () => new Date(this.time++) });

  call(tool, args = {}) {
    return callTool(tool, args, this.shared);
  }

  /** Syncs into the source "main", unless `args` says otherwise. */
  sync(package_path, args = {}) {
    return this.call(syncPackageTool, { package_path, source_id: "main", ...args });
  }

  status(source_id = "main") {
    return this.call(indexStatusTool, { source_id });
  }

  history(source_id = "main") {
    return this.call(sourceHistoryTool, { source_id, limit: 100 });
  }

  search(args = {}) {
    return this.call(searchBookmarksTool, { source_id: "main", limit: 1000, ...args });
  }

  async titles(args) {
    return (await this.search(args)).results.map(({ title }) => title);
  }

  rows(sql, ...parameters) {
    return readIndex(this.shared, (index) => index.all(sql, ...parameters)).map((row) => ({
      ...row,
    }));
  }

  /** All that the index holds of a source, without row numbers. */
  content(sourceId = "main") {
    const of = (columns, table, order) =>
      this.rows(
        `SELECT ${columns} FROM ${table}
         WHERE source = (SELECT id FROM sources WHERE source_id = ?) ORDER BY ${order}`,
        sourceId,
      ).map(({ id: _id, source: _source, ...row }) => row);
    const itemColumns =
      "section_id, item_id, parent_id, title, url, folder_path, note, tags, added_at";
    return {
      totals: this.rows(
        "SELECT unique_urls, version_id FROM sources WHERE source_id = ?",
        sourceId,
      ),
      sections: of("*", "sections", "section_id"),
      items: of(itemColumns, "item_rows", "section_id, position"),
      nodes: of("*", "nodes", "position"),
      edges: of("*", "edges", "position"),
    };
  }

  /** Asserts that a sync is refused with that message, and leaves index and snapshots as they were. */
  async refuses(path, args, message) {
    const state = () => [
      this.rows("SELECT * FROM sources"),
      this.rows("SELECT * FROM aliases"),
      this.content(),
      hashesUnder(`${this.database}.sources`),
    ];
    const before = state();
    await assert.rejects(this.sync(path, args), (error) => {
      assert(error instanceof UserError, error.stack);
      assert.match(error.message, message);
      return true;
    });
    assert.deepEqual(state(), before);
  }

  /** Replaces a folder's content with a canvas's files, less those of the named sections. */
  writeCanvas(name, canvas, { without = [] } = {}) {
    Deno.mkdirSync(this.path(name), { recursive: true });
    Deno.removeSync(this.path(name), { recursive: true });
    canvas.writeDirectory(this.path(name));
    for (const id of without) Deno.removeSync(this.path(name, canvas.pathOf(id)));
    return this.path(name);
  }
}

export function changesOf({ items_inserted, items_updated, items_deleted }) {
  return [items_inserted, items_updated, items_deleted];
}

/** A bookmark file with one link for each title. */
export function linksHtml(...titles) {
  const links = titles.map((title) =>
    `<DT><A HREF="https://links.example/${title}">${title}</A>\n`
  );
  return `<!DOCTYPE NETSCAPE-Bookmark-file-1>\n<DL><p>\n${links.join("")}</DL><p>\n`;
}

/** Writes a Chromium profile where Linux, macOS and Windows would each look, and gives its folder. */
export function writeChromeProfile(box, ...titles) {
  const root = {
    darwin: "Library/Application Support/Google/Chrome",
    windows: "AppData/Local/Google/Chrome/User Data",
  }[Deno.build.os] ?? ".config/google-chrome";
  const children = titles.map((name) => ({
    type: "url",
    guid: `guid-${name}`,
    name,
    url: `https://links.example/${name}`,
    date_last_used: String(Math.random()),
  }));
  const bookmark_bar = { type: "folder", guid: "bar", name: "Bookmarks bar", children };
  const profile = `home/${root}/Default`;
  box.write(`${profile}/Preferences`, {});
  // As the browser does it: written beside, then renamed into place.
  Deno.renameSync(
    box.write(`${profile}/draft`, { roots: { bookmark_bar } }),
    box.path(profile, "Bookmarks"),
  );
  return box.path(profile);
}
