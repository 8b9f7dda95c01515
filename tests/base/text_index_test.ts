import assert from "node:assert/strict";
import * as fc from "fast-check";
import * as match from "../../src/base/search/match.ts";
import {
  eraseRemoved,
  textTableSchema,
  TextTableWriter,
} from "../../src/base/search/text_index.ts";
import { Vocabulary } from "../../src/base/search/vocabulary.ts";
import { Database } from "../../src/base/storage/sqlite.ts";
import { termsOf } from "../../src/base/text/terms.ts";
import { Sandbox } from "../support/sandbox.ts";

const TEXTS = [
  "parsing c++ and c#",
  "用rust写数据库索引",
  "parsed by postgresql",
  "数据 库 zyzzyva",
];

function filled(path, keepsTerms) {
  const table = { name: "texts", columns: ["body"], keepsTerms };
  const database = new Database(path, { migrations: [textTableSchema(table)], journal: "delete" });
  database.exec("PRAGMA secure_delete = ON");
  const writer = new TextTableWriter(database, table);
  database.write(() => {
    TEXTS.forEach((text, row) => writer.add(row, [text]));
    writer.flush();
  });
  const rows = (expression) => database.column("SELECT rowid FROM texts(?)", expression);
  return { table, database, writer, rows };
}

Deno.test("terms are words, names with signs, and pairs of unspaced characters", () => {
  assert.equal(
    termsOf("c++写sql-server数据库 c# a+b page#top x#y 🦀𠮷").join(" "),
    "c++ 写 sql server 数据 据库 库 c# a b page top x y 🦀𠮷 𠮷",
  );
  assert.equal(termsOf("я".repeat(10_000_000)).join("").length, 10_000_000);
});

Deno.test("a text table finds sequences, and its vocabulary finds parts and forms", () => {
  const { table, database, rows } = filled(":memory:", false);
  using _database = database;
  const found = (text) => rows(match.sequence(termsOf(text)));
  assert.deepEqual(["c#", "c", "数据库", "库", "写数", "rust写", "库 索引", ""].map(found), [
    [0],
    [],
    [1],
    [1, 3],
    [1],
    [1],
    [1],
    [],
  ]);
  assert.deepEqual(rows(match.allOf([match.exactly("by"), match.anyOf([])])), []);
  const vocabulary = new Vocabulary(database, table);
  assert.deepEqual(vocabulary.holding("sql"), ["postgresql"]);
  assert.deepEqual(vocabulary.formsOf("parse"), ["parsed", "parsing"]);
});

Deno.test("no text makes a MATCH expression a syntax error", () => {
  const { database, rows } = filled(":memory:", false);
  using _database = database;
  const text = fc.array(fc.constantFrom(..."\"'*^:(){}+-\0 a库", "NOT", "NEAR"))
    .map((parts) => parts.join(""));
  const finds = (one, other) =>
    rows(match.anyOf([match.sequence([one, other]), match.exactly("zyzzyva")])).includes(3);
  fc.assert(fc.property(text, text, finds), { seed: 1 });
});

Deno.test("erasing leaves no byte of a removed row's words", async () => {
  await using box = new Sandbox();
  for (const keepsTerms of [true, false]) {
    const path = box.path(`${keepsTerms}.sqlite3`);
    const { table, database, writer, rows } = filled(path, keepsTerms);
    using _database = database;
    const isInFile = () => Deno.readTextFileSync(path).includes("yzzyva");
    database.write(() => writer.remove(3));
    assert(isInFile());
    database.write(() => eraseRemoved(database, table));
    assert(!isInFile());
    assert.deepEqual(rows(match.startingWith("库")), [1]);
  }
});
