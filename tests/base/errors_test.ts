import assert from "node:assert/strict";
import { assertKnownFormat, messageOf } from "../../src/base/errors.ts";

Deno.test("only a greater number is a newer format, whatever a file holds in its place", () => {
  assert.throws(() => assertKnownFormat("a.json", 2, 1), /a\.json has format version 2/);
  for (const found of [1, undefined, null, { toString: 1 }]) assertKnownFormat("a.json", found, 1);
});

Deno.test("a failed clean-up does not hide the failure before it", () => {
  const both = new SuppressedError(new Error("clean-up"), new Error("No space left on device"));
  assert.equal(messageOf(both), "No space left on device. Free some disk space and try again.");
});

Deno.test("macOS's refusal of a browser's file names Full Disk Access, and no other refusal does", () => {
  const denied = (path) =>
    messageOf(
      new Deno.errors.PermissionDenied(`Operation not permitted (os error 1): stat '${path}'`),
    );
  assert.match(denied("/Users/ada/Library/Safari/Bookmarks.plist"), /Full Disk Access.*export/);
  assert.match(denied("/Users/ada/Library/Application Support/Firefox"), /Full Disk Access/);
  assert.match(denied("/Users/ada/Bookmarks.plist"), /plist'\. Check who may read/);
});
