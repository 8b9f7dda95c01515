import assert from "node:assert/strict";
import { bookmarksOf, inventCorpus } from "../../../bench/corpus.ts";
import { Database } from "../../../src/base/storage/sqlite.ts";
import { Packer, posting, skipLists, unpackList } from "../../../src/library/search/postings.ts";
import { TEXT_INDEX_SCHEMA, TextIndexWriter } from "../../../src/library/search/text_index.ts";
import { Random } from "../../support/random.ts";

function contentOf(index) {
  const lists = new Map();
  for (
    const { terms, postings } of index.all(
      "SELECT * FROM search_terms NATURAL FULL JOIN search_postings",
    )
  ) {
    let start = 0;
    for (const term of terms.split(" ")) {
      lists.set(term, unpackList(postings, start));
      start = skipLists(postings, start, 1);
    }
    assert.equal(start, postings.length);
  }
  return { lists, texts: index.all("SELECT * FROM search_texts") };
}

function freshIndexOf(rows) {
  using index = new Database(":memory:", { migrations: [TEXT_INDEX_SCHEMA] });
  const writer = new TextIndexWriter(index);
  for (const [row, bookmark] of rows) writer.add(row, bookmark);
  writer.flush();
  return contentOf(index);
}

Deno.test("after any additions, changes and removals the index equals a fresh one", () => {
  const random = new Random(5);
  const pool = [...bookmarksOf(inventCorpus(200))].map(({ tags = [], ...bookmark }) => (
    { ...bookmark, tags: tags.map(({ text }) => text), folderPath: [random.pick(["a b", "书"])] }
  ));
  using index = new Database(":memory:", { migrations: [TEXT_INDEX_SCHEMA] });
  const rows = new Map();
  for (let sync = 0; sync < 30; sync++) {
    const writer = new TextIndexWriter(index);
    for (let change = random.integer(1, 40); change > 0; change--) {
      const row = random.integer(1, 100), drawn = random.pick(pool);
      const next = random.pick([undefined, drawn, {
        ...drawn,
        ...rows.get(row),
        title: drawn.title,
      }]);
      writer.remove(row);
      rows.delete(row);
      if (!next) continue;
      writer.add(row, next);
      rows.set(row, next);
    }
    writer.flush();
    assert.deepEqual(contentOf(index), freshIndexOf(rows));
  }
  const writer = new TextIndexWriter(index);
  for (const row of rows.keys()) writer.remove(row);
  writer.flush();
  assert.deepEqual(contentOf(index), { lists: new Map(), texts: [] });
});

Deno.test("postings survive packing, also for rows past 32 bits", () => {
  const list = [posting(1, 1), posting(2, 128), posting(129, 128), posting(2 ** 40, 255)];
  const packer = new Packer();
  packer.add([posting(64, 1)]);
  packer.add(list);
  const bytes = packer.take();
  assert.deepEqual(unpackList(bytes, skipLists(bytes, 0, 1)), list);
});
