import assert from "node:assert/strict";
import { Database } from "../../src/base/storage/sqlite.ts";
import { Sandbox } from "../support/sandbox.ts";

const FIRST = "CREATE TABLE notes (text TEXT)";
const SECOND = "ALTER TABLE notes ADD COLUMN colour TEXT DEFAULT 'red'";

Deno.test("a store is migrated forward, and one from a later release is left untouched", async () => {
  await using box = new Sandbox();
  const path = box.path("store.sqlite3");
  {
    using old = new Database(path, { migrations: [FIRST] });
    old.run("INSERT INTO notes VALUES (?)", "kept");
  }
  {
    using current = new Database(path, { migrations: [FIRST, SECOND] });
    assert.deepEqual({ ...current.get("SELECT * FROM notes") }, { text: "kept", colour: "red" });
  }
  const before = Deno.readFileSync(path);
  assert.throws(() => new Database(path, { migrations: [FIRST] }), /format version 2.*untouched/);
  assert.deepEqual(Deno.readFileSync(path), before);
});

Deno.test("a write that throws leaves nothing, not even what a nested write did", () => {
  using database = new Database(":memory:", { migrations: [FIRST] });
  assert.throws(() =>
    database.write(() => {
      database.write(() => database.run("INSERT INTO notes VALUES ('lost')"));
      throw new Error("late failure");
    }), /late failure/);
  assert.equal(database.value("SELECT count(*) FROM notes"), 0);
});
