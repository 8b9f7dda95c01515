import assert from "node:assert/strict";
import { deflateSync, zipSync } from "fflate";
import { buildBinary } from "plist";
import { unlessMissing } from "../../src/base/storage/files.ts";
import { MAX_FILE_BYTES, MAX_FILES, MAX_FOLDER_DEPTH } from "../../src/formats/files/limits.ts";
import {
  BREAD,
  csv,
  FIREFOX,
  HTML,
  mozLz4Block,
  netscape,
  placesBytes,
  POCKET,
  safariFolder,
  safariLink,
  zip,
} from "../formats/fixtures.ts";
import { workbook, xml } from "../formats/service_fixtures.ts";
import { bytesOf } from "../formats/support.ts";
import { Sandbox } from "../support/sandbox.ts";
import { FULL } from "./effort.ts";

const MEBIBYTE = 2 ** 20;
const SMALL = { megabytes: 500, seconds: 120 };
const LARGE = { megabytes: 3500, seconds: 600 };
const WORST = { megabytes: 6000, seconds: 600 };

/** Syncs a file, and kills the program if it passes the time or (on Linux) the memory allowed. */
async function sync(box, path, { megabytes, seconds } = SMALL) {
  const child = box.spawn(["sync", path], { stdin: "null" });
  const deadline = Date.now() + seconds * 1000;
  let peak = 0;
  const guard = setInterval(() => {
    peak = Math.max(peak, peakMegabytes(child.pid));
    if (peak > megabytes || Date.now() > deadline) unlessMissing(() => child.kill("SIGKILL"));
  }, 25);
  const { signal, stdout, stderr } = await child.output().finally(() => clearInterval(guard));
  assert.equal(signal, null, `${path} was stopped at ${Math.round(peak)} MB`);
  assert.equal(new TextDecoder().decode(stderr), "", path);
  return JSON.parse(new TextDecoder().decode(stdout));
}

function peakMegabytes(pid) {
  try {
    return Number(/VmHWM:\s*(\d+)/.exec(Deno.readTextFileSync(`/proc/${pid}/status`))[1]) / 1024;
  } catch {
    return 0;
  }
}

function fullTest(name, test) {
  Deno.test({
    name: FULL ? name : `${name} (only with RELIABILITY=full)`,
    ignore: !FULL,
    fn: test,
  });
}

const wrap = (depth, open, inner, close) =>
  open(0) + Array.from({ length: depth - 1 }, (_, at) => open(at + 1)).join("") + inner +
  close.repeat(depth);
const LIST = "<key>WebBookmarkType</key><string>WebBookmarkTypeList</string><key>Children</key>";

/** One bookmark inside so many folders, in every format that nests. */
const NESTED = {
  "bookmarks.html": (depth) =>
    netscape(
      wrap(depth, () => "<DT><H3>f</H3>\n<DL>\n", `<DT><A HREF="${BREAD.url}">b</A>\n`, "</DL>\n"),
    ),
  "Bookmarks": (depth) =>
    `{"roots":{"other":${
      wrap(
        depth,
        () => '{"type":"folder","children":[',
        `{"type":"url","url":"${BREAD.url}"}`,
        "]}",
      )
    }}}`,
  "backup.json": (depth) =>
    wrap(
      depth + 1,
      () => '{"type":"text/x-moz-place-container","children":[',
      `{"uri":"${BREAD.url}"}`,
      "]}",
    ),
  "places.sqlite": (depth) =>
    placesBytes(`
      DELETE FROM moz_bookmarks WHERE id > 1;
      WITH RECURSIVE level(id) AS (SELECT 2 UNION ALL SELECT id + 1 FROM level WHERE id <= ${depth})
      INSERT INTO moz_bookmarks SELECT id, 2, NULL, id - 1, 0, 'f', 0, 'f' || id FROM level;
      INSERT INTO moz_bookmarks VALUES (${depth + 2}, 1, 3, ${depth + 1}, 0, 'b', 0, 'b');`),
  "xml.plist": (depth) =>
    `<plist>${
      wrap(
        depth + 1,
        () => `<dict>${LIST}<array>`,
        `<dict><key>URLString</key><string>${BREAD.url}</string></dict>`,
        "</array></dict>",
      )
    }</plist>`,
  // The library that writes this fixture recurses, and can go no deeper.
  "binary.plist": (depth) =>
    buildBinary(
      Array.from({ length: Math.min(depth, 600) + 1 }).reduce(
        (inner, _, at) => safariFolder(`f${at}`, [inner]),
        safariLink(BREAD, "b"),
      ),
    ),
  "table.csv": (depth) => `url,folder\n${BREAD.url},${"f/".repeat(depth)}\n`,
  "any.json": (depth) =>
    `[${
      wrap(depth, () => '{"title":"f","children":[', `{"title":"b","url":"${BREAD.url}"}`, "]}")
    }]`,
  "by-id.json": (depth) =>
    JSON.stringify({
      bookmarks: [{ url: BREAD.url, lists: [depth] }],
      lists: Array.from({ length: depth }, (_, at) => ({ id: at + 1, name: "f", parentId: at })),
    }),
  "tree.xbel": (depth) =>
    `<xbel>${wrap(depth, () => "<folder>", `<bookmark href="${BREAD.url}"/>`, "</folder>")}</xbel>`,
  "tree.opml": (depth) =>
    `<opml><body>${
      wrap(depth, () => '<outline text="f">', `<outline url="${BREAD.url}"/>`, "</outline>")
    }</body></opml>`,
  "table.xlsx": (depth) =>
    zip(workbook({ Links: [["url", "folder"], [BREAD.url, "f/".repeat(depth)]] })),
  "card.json": (depth) =>
    `{"format":"bookmark-canvas-section","sectionType":"temporary","id":"card","items":[${
      wrap(
        depth,
        (at) => `{"id":"f${at}","type":"folder","title":"f","children":[`,
        `{"id":"b","type":"bookmark","title":"b","url":"${BREAD.url}"}`,
        "]}",
      )
    }]}`,
};

Deno.test("folders may be 200 deep in every format, and no deeper", async () => {
  await using box = new Sandbox();
  for (const [name, nested] of Object.entries(NESTED)) {
    const { counts, error } = await sync(box, box.write(name, nested(MAX_FOLDER_DEPTH)));
    assert.deepEqual(
      [error, counts?.bookmarks, counts?.folders],
      [undefined, 1, MAX_FOLDER_DEPTH],
      name,
    );
    for (const depth of [MAX_FOLDER_DEPTH + 1, 50_000]) {
      assert.match(
        (await sync(box, box.write(name, nested(depth)))).error,
        /deep/,
        `${name}, ${depth}`,
      );
    }
  }
});

Deno.test("a file over the size limit is refused without being read", async () => {
  await using box = new Sandbox();
  for (const size of [MAX_FILE_BYTES + 1, MAX_FILE_BYTES * 8]) {
    for (
      const [name, start] of [["big.html", HTML], ["p/Bookmarks", "{}"], [
        "q/places.sqlite",
        placesBytes(),
      ], ["notes/big.md", BREAD.url]]
    ) {
      Deno.truncateSync(box.write(name, start), size);
      assert.match((await sync(box, box.path(name.split("/")[0]))).error, /512 MiB/, name);
    }
  }
});

/** Its titles are Chinese, since those double the size of a decoded text. */
function exportOfLimitSize() {
  const entry = `<DT><A HREF="${BREAD.url}" ICON="data:${"A".repeat(MEBIBYTE - 100)}">面包</A>\n`;
  return netscape(entry.repeat(512));
}

fullTest("a file just under the size limit is read", async () => {
  await using box = new Sandbox();
  const path = box.write("big.html", exportOfLimitSize());
  assert(MAX_FILE_BYTES - Deno.statSync(path).size < MEBIBYTE / 10);
  assert.equal((await sync(box, path, LARGE)).counts.bookmarks, 512);
});

/** A `jsonlz4` that unpacks to a backup, then spaces up to `size`. */
function paddedBackup(size) {
  const text = bytesOf(`${JSON.stringify(FIREFOX)} `);
  const length = (rest) => [...new Uint8Array(Math.floor(rest / 255)).fill(255), rest % 255];
  return mozLz4Block(size, [
    0xff,
    ...length(text.length - 15),
    ...text,
    1,
    0,
    ...length(size - text.length - 19),
  ]);
}

Deno.test("a jsonlz4 may not unpack past the size limit, nor past the size that it states", async () => {
  await using box = new Sandbox();
  assert.equal(
    (await sync(box, box.write("a.jsonlz4", paddedBackup(MEBIBYTE)))).counts.bookmarks,
    3,
  );
  const bomb = paddedBackup(MAX_FILE_BYTES * 2);
  assert.match((await sync(box, box.write("b.jsonlz4", bomb))).error, /512 MiB/);
  new DataView(bomb.buffer).setUint32(8, MEBIBYTE, true);
  assert.match((await sync(box, box.write("c.jsonlz4", bomb))).error, /does not unpack/);
});

fullTest("a jsonlz4 that unpacks to just under the size limit is read", async () => {
  await using box = new Sandbox();
  const path = box.write("big.jsonlz4", paddedBackup(MAX_FILE_BYTES - 1024));
  assert.equal((await sync(box, path, LARGE)).counts.bookmarks, 3);
});

/** A ZIP of members that each inflate to `mebibytes` of zeros, and are said to have `stated`. */
function zipBomb(members, mebibytes, stated) {
  const zlib = process.getBuiltinModule("node:zlib");
  const block = zlib.deflateRawSync(new Uint8Array(MEBIBYTE), {
    finishFlush: zlib.constants.Z_FULL_FLUSH,
  });
  const stream = Buffer.concat([...Array(mebibytes).fill(block), deflateSync(new Uint8Array())]);
  const files = Array.from({ length: members }, (_, at) => [`part_${at}.csv`, stream]);
  const archive = Buffer.from(zipSync(Object.fromEntries(files), { level: 0 }));
  for (let at = 0; (at = archive.indexOf("PK\x01\x02", at + 1)) > 0;) {
    archive.writeUInt16LE(8, at + 10);
    archive.writeUInt32LE(stated * MEBIBYTE, at + 24);
  }
  return archive;
}

Deno.test("a ZIP that would expand past a limit is refused, whatever sizes it states", async () => {
  await using box = new Sandbox();
  const bombs = [
    [zipBomb(1, 513, 513), /over 512 MiB/],
    [zipBomb(1, 4000, 4000), /over 512 MiB/],
    [zipBomb(5, 205, 205), /over 1,024 MiB in all/],
    [zipBomb(1, 4000, 1), /does not unpack to its stated size/],
  ];
  for (const [bomb, refusal] of bombs) {
    assert.match((await sync(box, box.write("bomb.zip", bomb))).error, refusal);
  }
});

fullTest("a ZIP that expands to just under both limits is read", async () => {
  await using box = new Sandbox();
  const member = bytesOf(exportOfLimitSize());
  const path = box.write("big.zip", zipSync({ "a.html": member, "b.html": member }, { level: 1 }));
  assert.equal((await sync(box, path, WORST)).counts.bookmarks, 1024);
});

fullTest("so is one whose members are each one endless entry", async () => {
  await using box = new Sandbox();
  const member = Buffer.alloc(MAX_FILE_BYTES - 1024, " ").fill(HTML, 0, Buffer.byteLength(HTML));
  const path = box.write("big.zip", zipSync({ "a.html": member, "b.html": member }, { level: 1 }));
  assert.equal((await sync(box, path, WORST)).counts.bookmarks, 6);
});

Deno.test("a ZIP may hold 10,000 files, and no more", async () => {
  await using box = new Sandbox();
  const holding = (count) => {
    const others = Array.from({ length: count - 1 }, (_, at) => [`${at}.png`, new Uint8Array()]);
    const files = { ...Object.fromEntries(others), "part.csv": bytesOf(csv(POCKET)) };
    return box.write("many.zip", zipSync(files, { level: 0 }));
  };
  const { counts, skipped } = await sync(box, holding(MAX_FILES));
  assert.deepEqual([counts.bookmarks, skipped.count], [3, MAX_FILES - 1]);
  for (const count of [MAX_FILES + 1, MAX_FILES * 5]) {
    assert.match((await sync(box, holding(count))).error, /over 10,000 files/);
  }
});

Deno.test("a folder may hold 10,000 notes, and no more", async () => {
  await using box = new Sandbox();
  for (let at = 0; at < MAX_FILES; at++) {
    box.write(`notes/${at}.url`, `[InternetShortcut]\nURL=${BREAD.url}`);
  }
  assert.equal((await sync(box, box.path("notes"))).counts.bookmarks, MAX_FILES);
  box.write("notes/one-more.md", BREAD.url);
  assert.match((await sync(box, box.path("notes"))).error, /over 10,000 files/);
});

Deno.test("a workbook cannot grow past the size limit by sharing one long text", async () => {
  await using box = new Sandbox();
  const rows = Array(2000).fill([BREAD.url, "x".repeat(MEBIBYTE)]);
  const path = box.write("a.xlsx", zip(workbook({ Links: [["url", "title"], ...rows] })));
  assert.match((await sync(box, path)).error, /512 MiB/);
});

Deno.test("a small file cannot grow past the size limit by referring to one long text", async () => {
  await using box = new Sandbox();
  const text = `${"[a]\n".repeat(2000)}\n[a]: https://a.example/${"x".repeat(MEBIBYTE)}`;
  assert.match((await sync(box, box.write("links.md", text))).error, /512 MiB/);
});

Deno.test("a very long line of any one piece of syntax is read in good time", async () => {
  await using box = new Sandbox();
  const pieces = [
    " ",
    "\r",
    "\n",
    '"',
    "<",
    "<a ",
    "<!--",
    "&",
    "[",
    "(",
    ")",
    "*a ",
    "https://",
    "1",
    "#a",
    "#a ",
    " | ",
  ];
  const long = pieces.map((piece) => piece.repeat((FULL ? 500_000 : 100_000) / piece.length));
  const files = {
    "long.html": netscape(
      long.map((text) => `<DT><A HREF="${BREAD.url}">a${text}b</A>\n<DD>${text}`).join("\n"),
    ),
    "long.csv": csv([
      ["url", "title", "tags", "date"],
      ...long.map((text) => [BREAD.url, text, text, text]),
    ]),
    "long.json": long.map((text) => ({
      url: BREAD.url,
      title: text,
      tags: text,
      date: text,
      [text]: 1,
    })),
    "long.xlsx": zip(
      workbook({
        Links: [["url", "title", "tags"], ...long.map((text) => [BREAD.url, text, text])],
      }),
    ),
    "long.opml": `<opml>${
      long.map((text) => `<outline url="${BREAD.url}" category="${xml(text)}"/>`).join("")
    }</opml>`,
    "long.txt": long.map((text) => `${BREAD.url}${text}b`).join("\n\n"),
  };
  for (const [name, content] of Object.entries(files)) {
    const { counts, error } = await sync(box, box.write(name, content));
    assert.deepEqual([error, counts?.bookmarks], [undefined, pieces.length], name);
  }
});
