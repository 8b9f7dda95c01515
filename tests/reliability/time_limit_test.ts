import assert from "node:assert/strict";
import { tryLock } from "../../src/base/storage/lock.ts";
import { writeLockPath } from "../../src/library/sources/store.ts";
import { Sandbox } from "../support/sandbox.ts";
import { FULL } from "./effort.ts";

const name = "the official client, on its own time-out, is answered by a sync that waits for ever";

Deno.test(FULL ? name : `${name} (only with RELIABILITY=full)`, { ignore: !FULL }, async () => {
  await using box = new Sandbox();
  const server = await box.mcp();
  using _held = tryLock(writeLockPath(box.path("data/index.sqlite3")));
  const package_path = box.write("links.txt", "https://kites.example/\n");
  assert.match(await server.error("sync_package", { package_path }), /not finished after 50 s/);
});
