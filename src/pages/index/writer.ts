import { eraseRemoved, TextTableWriter } from "../../base/search/text_index.ts";
import type { Database } from "../../base/storage/sqlite.ts";
import { fold } from "../../base/text/fold.ts";
import { termsOf } from "../../base/text/terms.ts";
import { urlKey } from "../../base/url.ts";
import { isDoubtful, type SavedText } from "../store/saved_text.ts";
import { bodyPath, readBody } from "../store/texts.ts";
import { PASSAGE_BITS, passagesOf } from "./passages.ts";
import { PASSAGE_TERMS } from "./schema.ts";
import { shortPartsOf } from "./short_parts.ts";

/** A folder that holds texts under `pages/`: the archive, or the evidence of a task. */
export interface Collection {
  folder: string;
  research_id: string | null;
}

/** Runs `work` as one write to the index. */
export function writeIndex(index: Database, work: (writer: IndexWriter) => void): void {
  index.write(() => {
    const terms = new TextTableWriter(index, PASSAGE_TERMS);
    work(new IndexWriter(index, terms));
    terms.flush();
    index.run("UPDATE revision SET changes = changes + 1");
  });
}

class IndexWriter {
  /** How much text this write has indexed so far. */
  characters = 0;

  constructor(private readonly index: Database, private readonly terms: TextTableWriter) {}

  /** Notes what a collection was like when it was listed, and gives its ID. */
  setVersion({ folder, research_id }: Collection, version: string | null): number {
    // A statement with RETURNING would make FTS5 write out all that it has gathered so far.
    this.index.run(
      `INSERT INTO collections VALUES (NULL, ?, ?, ?)
       ON CONFLICT DO UPDATE SET version = excluded.version WHERE version IS NOT excluded.version`,
      ...[folder, research_id, version],
    );
    return this.index.value<number>("SELECT id FROM collections WHERE folder = ?", folder)!;
  }

  /** Indexes a capture or a source, unless another process has just done so. */
  addEntry(collection: Collection, name: string, texts: SavedText[]): void {
    const { changes, lastRowId: entry } = this.index.run(
      "INSERT OR IGNORE INTO entries VALUES (NULL, ?, ?)",
      ...[this.setVersion(collection, null), name],
    );
    if (changes === 0) return;
    for (const { sha256, url, title, retrieved_at, caveats } of texts) {
      const body = readBody(bodyPath(collection.folder, sha256), sha256);
      this.index.run(
        "INSERT INTO copies VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        ...[entry, body === undefined ? null : this.addText(sha256, body), sha256],
        ...[url, urlKey(url), title, retrieved_at, JSON.stringify(caveats), +isDoubtful(caveats)],
      );
    }
  }

  /** Indexes a text unless it is known, and gives its ID. */
  addText(sha256: string, body: string): number {
    const known = this.index.value<number>("SELECT id FROM texts WHERE sha256 = ?", sha256);
    if (known !== undefined) return known;
    const id =
      this.index.run("INSERT INTO texts VALUES (NULL, ?, ?)", sha256, body.length).lastRowId;
    let whole = "", lastTerm = "";
    passagesOf(body).forEach(({ start, end, heading }, at, all) => {
      const row = id * 2 ** PASSAGE_BITS + at;
      const folded = fold(body.slice(start, all[at + 1]?.start));
      const terms = termsOf(folded);
      this.index.run("INSERT INTO passages VALUES (?, ?, ?, ?)", row, start, end, heading);
      this.terms.addTerms(row, [terms, lastTerm && terms[0] ? [lastTerm, terms[0]] : []]);
      lastTerm = terms.at(-1) ?? lastTerm;
      whole += folded;
    });
    this.index.run("INSERT INTO short_parts (rowid, parts) VALUES (?, ?)", id, shortPartsOf(whole));
    this.characters += body.length;
    return id;
  }

  /** Takes out the texts that have no intact copy any more. */
  removeUnusedTexts(): void {
    const unused = this.index.column<number>(
      "DELETE FROM texts WHERE NOT EXISTS (SELECT 1 FROM copies WHERE text = texts.id) RETURNING id",
    );
    for (const id of unused) {
      const rows = this.index.column<number>(
        "DELETE FROM passages WHERE id >= ? AND id < ? RETURNING id",
        ...[id * 2 ** PASSAGE_BITS, (id + 1) * 2 ** PASSAGE_BITS],
      );
      for (const row of rows) this.terms.remove(row);
      this.index.run("DELETE FROM short_parts WHERE rowid = ?", id);
    }
  }

  /** Whoever deletes a page wants its words gone too. This rewrites the whole index. */
  eraseUnusedTexts(): void {
    this.removeUnusedTexts();
    eraseRemoved(this.index, PASSAGE_TERMS);
    this.index.exec("INSERT INTO short_parts (short_parts) VALUES ('optimize')");
  }
}
