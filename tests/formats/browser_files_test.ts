import assert from "node:assert/strict";
import { build, buildBinary } from "plist";
import { unpackMozLz4 } from "../../src/formats/firefox/mozlz4.ts";
import {
  ARC,
  BREAD,
  chromiumFolder,
  chromiumLink,
  firefoxFolder,
  KNOTS,
  mozLz4,
  mozLz4Block,
  placesBytes,
  SAFARI,
  safariFolder,
  safariLink,
  TIDES,
} from "./fixtures.ts";
import { bytesOf, itemsOf, read, refused, rowsOf, urlsOf } from "./support.ts";

Deno.test("Chromium: Opera's further roots are read, and the trash is not", async () => {
  const root = (name, row) => chromiumFolder(name, [chromiumLink(row, name)]);
  const tree = await read({
    roots: {
      trash: root("Trash", BREAD),
      sync_transaction_version: "7",
      custom_root: { speedDial: root("Speed Dial", KNOTS), trash: root("Trash", BREAD) },
      synced: root("Mobile", TIDES),
    },
  });
  assert.deepEqual(rowsOf(tree).map(({ folder }) => folder), [["Mobile"], ["Speed Dial"]]);
});

Deno.test("Firefox: an old backup's tag folders are tags, not bookmarks", async () => {
  const link = { type: "text/x-moz-place", title: "Bread", uri: BREAD.url };
  const tree = await read(firefoxFolder("", [
    firefoxFolder("toolbar", [{ ...link, keyword: "b" }, { type: "text/x-moz-place-separator" }]),
    { ...firefoxFolder("Tags", [firefoxFolder("food", [link])]), root: "tagsFolder" },
    firefoxFolder("", undefined, "unfiled_____"),
  ]));
  assert.deepEqual(rowsOf(tree), [
    {
      title: "Bread",
      url: BREAD.url,
      folder: ["Bookmarks Toolbar"],
      note: "Keyword: b",
      tags: ["food"],
    },
  ]);
  assert.deepEqual(tree.items.map(({ title }) => title), ["Bookmarks Toolbar", "Other Bookmarks"]);
});

Deno.test("Firefox: keywords, descriptions, null titles and lost rows in places.sqlite", async () => {
  const tree = await read(placesBytes(`
    CREATE TABLE moz_keywords (keyword, place_id);
    CREATE TABLE moz_anno_attributes (id, name);
    CREATE TABLE moz_items_annos (item_id, anno_attribute_id, content);
    INSERT INTO moz_keywords VALUES ('knot', 2), ('noeud', 2);
    INSERT INTO moz_anno_attributes VALUES (1, 'bookmarkProperties/description'), (2, 'other');
    INSERT INTO moz_items_annos VALUES (9, 1, 'Described'), (9, 2, 'Anything');
    UPDATE moz_bookmarks SET title = NULL WHERE guid = 'knots';
    UPDATE moz_bookmarks SET parent = 99 WHERE guid = 'bread';`));
  assert.deepEqual(rowsOf(tree).slice(1), [{
    ...KNOTS,
    title: "",
    note: "Described\n\nKeyword: knot",
  }]);
  assert.deepEqual(itemsOf(tree).map(({ id }) => id), [
    "sailing",
    "tides",
    "rigging",
    "knots",
    "kitchen",
  ]);
  assert.deepEqual(tree.skipped.map(({ position }) => position), ["moz_bookmarks row 10"]);
});

Deno.test("another program's database, plist or compressed file is refused as such", async () => {
  await refused(read(placesBytes("DROP TABLE moz_bookmarks")), /not Firefox's places.sqlite/);
  await refused(read(buildBinary({ CFBundleName: "App" })), /not Safari's Bookmarks.plist/);
  await refused(
    read(mozLz4({ version: ["sessionrestore", 1] })),
    /session, but no bookmark backup/,
  );
});

Deno.test("jsonlz4: a match may overlap its own output, but not reach outside it", () => {
  const unpack = (size, block) =>
    new TextDecoder().decode(unpackMozLz4({ origin: "x", bytes: mozLz4Block(size, block) }));
  const block = (distance) => [0x2f, ...bytesOf("ab"), distance, 0, 255, 2, 0x10, ...bytesOf("!")];
  assert.equal(unpack(279, block(2)), `${"ab".repeat(139)}!`);
  for (const [size, distance] of [[279, 0], [279, 3], [278, 2], [280, 2]]) {
    assert.throws(() => unpack(size, block(distance)), /does not unpack/);
  }
});

Deno.test("Safari: roots have the names that it shows, and a bad date costs only itself", async () => {
  const roots = ["BookmarksBar", "com.apple.ReadingList"]
    .map((name) => safariFolder(name, [safariLink(BREAD, `in ${name}`)]));
  const tree = await read(build(safariFolder("", roots)).replace("2023-12-01T", "someday "));
  assert.deepEqual(
    rowsOf(tree).map(({ folder, added }) => [folder, added]),
    [[["Favorites"], undefined], [["Reading List"], BREAD.added]],
  );
});

Deno.test("Safari: a binary plist whose folders share one list is refused", async () => {
  const bytes = buildBinary(SAFARI);
  const trailer = new DataView(bytes.buffer, bytes.byteOffset + bytes.length - 32);
  const width = trailer.getUint8(6), table = Number(trailer.getBigUint64(24));
  const offsetOf = (object) => Buffer.from(bytes).readUIntBE(table + object * width, width);
  const lists = Array.from({ length: Number(trailer.getBigUint64(8)) }, (_, object) => object)
    .filter((object) => bytes[offsetOf(object)] === 0xa1);
  bytes.copyWithin(
    table + lists[1] * width,
    table + lists[0] * width,
    table + (lists[0] + 1) * width,
  );
  await refused(read(bytes), /also another folder's content/);
});

Deno.test("Arc: favourites are read, a tab's own name wins, and a loop ends", async () => {
  const arc = structuredClone(ARC);
  const sidebar = arc.sidebar.containers[1];
  const item = (id) => sidebar.items.find((item) => item.id === id);
  item("Rigging").childrenIds.push("Sailing");
  item("bread").title = "Renamed";
  item("bread").createdAt = String(item("bread").createdAt);
  sidebar.topAppsContainerIDs = [{ default: true }, "Kitchen"];
  const tree = await read(arc);
  assert.deepEqual(urlsOf(tree), [BREAD.url, TIDES.url, KNOTS.url]);
  const { title, folder, added } = rowsOf(tree)[0];
  assert.deepEqual([title, folder, added], ["Renamed", ["Favorites"], BREAD.added]);
});
