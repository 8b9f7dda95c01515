import { sentenceOf, UserError } from "../../base/errors.ts";
import type { FreshnessReport } from "../../library/queries.ts";
import type { FoundRow, QueryResults } from "../../finding/find/find.ts";
import type { Context } from "../../settings/context.ts";
import { callTool } from "../../tools/definition/tool.ts";
import { searchBookmarksTool } from "../../tools/library/queries.ts";
import type { Link } from "../terminal/style.ts";
import { printableCopy, type Terminal, type Values } from "../terminal/terminal.ts";
import { samePages } from "../views/library/found.ts";

type Found = QueryResults & FreshnessReport;

/** More are fetched when the selection comes near the end of these. */
const PAGE_ROWS = 40;

/** What the picker offers for the words typed so far, and which of it is selected. */
export class Choices {
  words = "";
  /** Safe to print. */
  found: Found = { total: 0, results: [], next_offset: null };
  /** The rows of `found`, with the bookmarks of one page together. */
  pages: FoundRow[][] = [];
  selected = 0;
  /** Shown until the next key. */
  notice = "";

  constructor(readonly context: Context, readonly terminal: Terminal, readonly filters: Values) {}

  get link(): Link | undefined {
    const row = this.pages[this.selected]?.[0];
    return row && { url: row.url, title: row.title };
  }

  /** Lists the newest bookmarks. Only this first search looks for changes in live sources. */
  async start(): Promise<void> {
    this.#show(await this.#fetch({ refresh: this.filters.refresh }));
    const { source, warnings = [] } = this.found;
    this.notice = String(warnings[0] ?? source?.error ?? "");
  }

  async search(typed: string): Promise<void> {
    const words = typed.trim();
    if (words === this.words) return;
    Object.assign(this, { words, selected: 0, notice: "" });
    try {
      this.#show(await this.#fetch());
    } catch (error) {
      // Words that are half typed may not be a query yet.
      if (!(error instanceof UserError)) throw error;
      this.#show({ total: 0, results: [], next_offset: null });
      this.notice = String(await this.terminal.word(sentenceOf(error)));
    }
  }

  async move(by: number): Promise<void> {
    const { results, next_offset } = this.found;
    if (next_offset !== null && this.selected + by >= this.pages.length - PAGE_ROWS / 2) {
      const more = await this.#fetch({ offset: next_offset });
      this.#show({ ...more, results: [...results, ...more.results] });
    }
    this.selected = Math.max(0, Math.min(this.pages.length - 1, this.selected + by));
    this.notice = "";
  }

  async #fetch(extra: Values = {}): Promise<Found> {
    // Half a word must not make the picker wait for the model.
    const { in: within = "words", ...filters } = this.filters;
    const sought = this.words ? { query: this.words, in: within } : { sort: "newest" };
    const args = { ...sought, ...filters, limit: PAGE_ROWS, refresh: false, ...extra };
    const found = await callTool(searchBookmarksTool, args, this.context);
    return printableCopy(await this.terminal.word(found)) as Found;
  }

  #show(found: Found): void {
    this.found = found;
    this.pages = samePages(found.results);
  }
}
