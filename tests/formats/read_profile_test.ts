import assert from "node:assert/strict";
import { basename, dirname, join } from "node:path";
import { exists, listDirectory } from "../../src/base/storage/files.ts";
import { tryLock } from "../../src/base/storage/lock.ts";
import { isProfile, profileFiles } from "../../src/formats/browsers/files.ts";
import { findProfile, listProfiles } from "../../src/formats/browsers/profiles.ts";
import { readProfile } from "../../src/formats/read_profile.ts";
import { hashesUnder } from "../support/files.ts";
import { Sandbox } from "../support/sandbox.ts";
import {
  BREAD,
  CHROMIUM,
  chromiumFolder,
  chromiumLink,
  createPlaces,
  FIREFOX,
  firefoxFolder,
  KNOTS,
  mozLz4,
  placesBytes,
  ROWS,
  TIDES,
  without,
} from "./fixtures.ts";
import { itemsOf, refused, rowsOf, urlsOf } from "./support.ts";

function bar(...links) {
  return { roots: { bookmark_bar: chromiumFolder("Bar", links) } };
}

/** Replaces one of Deno's file functions, to stage what the system does only by chance. */
function intercept(name, replacement) {
  const original = Deno[name];
  Deno[name] = (...args) => replacement(original, ...args);
  return { [Symbol.dispose]: () => Deno[name] = original };
}

Deno.test("Chromium's local and account bookmarks share their roots", async () => {
  await using box = new Sandbox();
  box.write("p/AccountBookmarks", bar(chromiumLink(KNOTS, "knots"), chromiumLink(BREAD, "same")));
  assert.deepEqual(urlsOf(await readProfile(box.path("p"))), [KNOTS.url, BREAD.url]);

  box.write("p/Bookmarks", bar(chromiumLink(TIDES, "same")));
  const tree = await readProfile(box.path("p"));
  assert.deepEqual(urlsOf(tree), [TIDES.url, KNOTS.url, BREAD.url]);
  assert.deepEqual(itemsOf(tree).map(({ id }) => id), ["guid-Bar", "same", "knots", undefined]);
});

Deno.test("encrypted bookmarks give a warning, unless they are a plain file's twin", async () => {
  await using box = new Sandbox();
  box.write("p/Bookmarks", CHROMIUM);
  box.write("p/EncryptedBookmarks2", "v10");
  box.write("p/EncryptedAccountBookmarks", "a leftover");
  assert.deepEqual((await readProfile(box.path("p"))).warnings, []);
  box.write("p/EncryptedAccountBookmarks2", "v10");
  const tree = await readProfile(box.path("p"));
  assert.equal(urlsOf(tree).length, 3);
  assert.match(tree.warnings.join(), /may be incomplete.*EncryptedAccountBookmarks2.*HTML/);
});

Deno.test("a profile may be empty, but not gone or half written", async () => {
  await using box = new Sandbox();
  box.write("p/Preferences", "{}");
  assert.deepEqual((await readProfile(box.path("p"))).items, []);
  assert(profileFiles(box.path("p")).includes(box.path("p/Bookmarks")));
  box.write("p/Bookmarks", JSON.stringify(CHROMIUM).slice(0, 200));
  await refused(readProfile(box.path("p")), /half written/);
  await refused(readProfile(box.path("gone")), /holds no browser profile/);
});

Deno.test("a locked places.sqlite is read with its newest changes, and left untouched", async () => {
  await using box = new Sandbox();
  const profile = dirname(box.write("p/prefs.js", ""));
  using places = createPlaces(join(profile, "places.sqlite"));
  places.exec(`PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL;
    UPDATE moz_bookmarks SET title = 'Only in the log' WHERE guid = 'bread'`);
  const before = hashesUnder(profile);
  assert.equal(rowsOf(await readProfile(profile)).at(-1).title, "Only in the log");
  assert.deepEqual(hashesUnder(profile), before);
  assert.deepEqual(profileFiles(profile).map((path) => basename(path)), [
    "places.sqlite",
    "places.sqlite-wal",
  ]);
});

Deno.test("a database that changes under the copy is copied again, then given up for a backup", async () => {
  await using box = new Sandbox();
  const path = box.write("p/places.sqlite", placesBytes());
  let changes = 2;
  using _busy = intercept("copyFileSync", (copy, from, to) => {
    copy(from, to);
    if (changes-- > 0) Deno.utimeSync(path, 1, 1000 + changes);
  });
  assert.deepEqual(rowsOf(await readProfile(box.path("p"))), without("note"));
  assert(changes < 0);

  changes = 100;
  await refused(readProfile(box.path("p")), /kept changing/);
  box.write("p/bookmarkbackups/bookmarks-2024-04-30_0_a==.jsonlz4", mozLz4(firefoxFolder("", [])));
  box.write("p/bookmarkbackups/bookmarks-2024-05-01_3_b==.jsonlz4", mozLz4(FIREFOX));
  const tree = await readProfile(box.path("p"));
  assert.deepEqual(rowsOf(tree), ROWS);
  assert.match(
    tree.warnings[0],
    /bookmarks of 2024-05-01, from Firefox's newest backup.*kept changing/,
  );
});

Deno.test("the private copy is deleted, and so is one that a killed process left", async () => {
  await using box = new Sandbox();
  box.write("p/places.sqlite", placesBytes());
  box.write("damaged/places.sqlite", placesBytes().subarray(0, 700));
  const abandoned = box.write("tmp/bookmark-research-places-dead/places.sqlite", "history");
  const inUse = box.write("tmp/bookmark-research-places-busy/places.sqlite", "history");
  using _lock = tryLock(join(dirname(inUse), "lock"));
  using _here = intercept(
    "makeTempDirSync",
    (make, options) => make({ ...options, dir: box.path("tmp") }),
  );
  await readProfile(box.path("p"));
  await refused(readProfile(box.path("damaged")), /damaged/);
  assert(!exists(abandoned));
  assert.deepEqual(listDirectory(box.path("tmp")).map(({ name }) => name), [
    basename(dirname(inUse)),
  ]);
});

Deno.test("Safari without Full Disk Access is listed as unreadable, and the error says what to do", async () => {
  await using box = new Sandbox();
  box.write("home/Library/Safari/Bookmarks.plist", "");
  const deny = (call, path, ...rest) => {
    if (!path.includes("/Safari/")) return call(path, ...rest);
    throw new Deno.errors.PermissionDenied("Operation not permitted (os error 1)");
  };
  using _stat = intercept("statSync", deny), _open = intercept("openSync", deny);
  const safari = findProfile({ os: "darwin", home: box.env.HOME, env: () => undefined }, "safari");
  assert.equal(safari.readable, false);
  await refused(readProfile(safari.path), /Full Disk Access.*export/);
  // A sync asks this first, and would otherwise fail on the files' times with the system's words.
  assert.throws(() => isProfile(safari.path), /Full Disk Access/);
});

Deno.test("so are Chrome and Firefox, whose files can be seen there but not opened or listed", async () => {
  await using box = new Sandbox();
  const support = "home/Library/Application Support";
  box.write(`${support}/Google/Chrome/Default/Bookmarks`, CHROMIUM);
  box.write(`${support}/Microsoft Edge/Profile 1/Bookmarks`, CHROMIUM);
  box.write(`${support}/Firefox/Profiles/abcd1234.default/places.sqlite`, "");
  const deny = (call, path, ...rest) => {
    if (!path.includes("/Application Support/") || !exists(path)) return call(path, ...rest);
    throw new Deno.errors.PermissionDenied("Operation not permitted (os error 1)");
  };
  using denials = new DisposableStack();
  for (const name of ["openSync", "readDirSync", "readTextFileSync"]) {
    denials.use(intercept(name, deny));
  }
  const profiles = listProfiles({ os: "darwin", home: box.env.HOME, env: () => undefined });
  assert.deepEqual(
    profiles.map(({ id, readable }) => [id, readable]),
    [["chrome:Default", false], ["edge:default", false], ["firefox:default", false]],
  );
  for (const { path } of profiles) await refused(readProfile(path), /Full Disk Access.*export/);
});
