import assert from "node:assert/strict";
import { Database } from "../../src/base/storage/sqlite.ts";
import { searchable } from "../../src/pages/search/query.ts";
import { listBlocks, TEXT_INDEX_SCHEMA } from "../../src/pages/search/text_index/blocks.ts";
import { findDocuments } from "../../src/pages/search/text_index/find.ts";
import { BlockWriter, purgeRemoved } from "../../src/pages/search/text_index/write.ts";
import { Random } from "../support/random.ts";

/** Adds each text in a write of its own, numbered from 0. */
function indexOf(texts) {
  const index = new Database(":memory:", { migrations: [TEXT_INDEX_SCHEMA] });
  for (const [id, text] of texts.entries()) {
    const writer = new BlockWriter(index);
    writer.add(id, text);
    writer.save();
  }
  return index;
}

function remove(index, ids) {
  for (const id of ids) index.run("INSERT INTO removed VALUES (?)", id);
  purgeRemoved(index);
}

const find = (index, ...terms) => findDocuments(index, terms).map(({ document }) => document);

Deno.test("any substring is found exactly where a scan finds it, also after removals", () => {
  const random = new Random(1);
  const characters = [...'aaabbb1жé风筝🪁-"\\¨\0\n\u0001    '];
  const invent = (most) =>
    searchable(
      Array.from({ length: random.integer(1, most) }, () => random.pick(characters)).join(""),
    );
  const texts = Array.from({ length: 150 }, () => invent(60));
  using index = indexOf(texts);
  const excerpt = () => {
    const start = random.integer(0, 20);
    return [...random.pick(texts)].slice(start, start + random.integer(1, 14)).join("").trim();
  };
  const compare = () => {
    for (let round = 0; round < 800; round++) {
      const terms = random.pick([[invent(6)], [excerpt()], [invent(2), invent(3)]]);
      if (terms.includes("")) continue;
      const expected = [...texts.keys()]
        .filter((id) => terms.every((term) => texts[id].includes(term)));
      assert.deepEqual(find(index, ...terms), expected, JSON.stringify(terms));
    }
  };
  compare();
  const gone = [...texts.keys()].filter(() => random.chance(0.3));
  remove(index, gone);
  for (const id of gone) texts[id] = "";
  compare();
});

Deno.test("a phrase does not run from one text into the next", () => {
  using index = indexOf(["box 风", "筝 box", "kite"]);
  for (const phrase of ["风筝", "风 筝", "box kite"]) assert.deepEqual(find(index, phrase), []);
});

Deno.test("a full block is followed by another, and both are searched", () => {
  using index = indexOf(["box kite", "- ".repeat(3_400_000) + "kite", "a kite box"]);
  assert.deepEqual(listBlocks(index).map(({ documents }) => documents), [[0, 1], [2]]);
  assert.deepEqual(find(index, "kit"), [0, 1, 2]);
  assert.deepEqual(find(index, "ite bo"), [2]);
});

Deno.test("a removed text leaves none of its words", () => {
  using index = indexOf(["kite secret 密", "kite"]);
  remove(index, [0]);
  using fresh = indexOf(["kite"]);
  const tokens = "SELECT token FROM postings ORDER BY token";
  assert.deepEqual(index.column(tokens), fresh.column(tokens));
  assert.deepEqual(index.column("SELECT vocabulary FROM blocks"), [" kite "]);
});

Deno.test("rare terms, repeats and brevity raise the score", () => {
  const scores = (texts, ...terms) => {
    using index = indexOf(texts);
    return findDocuments(index, terms).map(({ score }) => score);
  };
  const [once, twice, brief] = scores(["kite a b c", "kite kite b c", "kite a"], "kite");
  assert(twice > once && brief > once);
  const [rare, common] = scores(["box box kite", "box kite kite", "kite"], "box", "kite");
  assert(rare > common);
});
