import assert from "node:assert/strict";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { exists } from "../../../src/base/storage/files.ts";
import { readBookmarkFile } from "../../../src/formats/read.ts";
import { Sandbox } from "../../support/sandbox.ts";
import { until } from "../../support/until.ts";
import { BREAD, HISTORY_URL, KNOTS, TIDES } from "../fixtures.ts";
import { indexedRows, rowsOf } from "../support.ts";
import { openChromium, openFirefox, realBrowserTest } from "./real_browsers.ts";

const CHROMIUM = ["chromium", "chromium-browser"];

realBrowserTest(
  "a running Chromium's profile is found, read and followed",
  CHROMIUM,
  async (executable) => {
    await using box = new Sandbox();
    const root = join(box.env.HOME, ".config/chromium");
    await using chromium = await openChromium(executable, box.env.HOME, "Profile 1");
    const folder = await chromium.add({ parentId: "1", title: "Sailing" });
    const { dateAdded } = await chromium.add({
      parentId: folder.id,
      title: TIDES.title,
      url: TIDES.url,
    });
    const saved = join(root, "Profile 1/Bookmarks");
    await until(
      () => exists(saved) && Deno.readTextFileSync(saved).includes(TIDES.url),
    );

    const { mode, warnings } = await box.json([
      "sync",
      "--browser",
      "chromium",
      "--source-id",
      "c",
    ]);
    assert.deepEqual([mode, warnings], ["live", []]);
    const [{ added, ...tides }] = await indexedRows(box, "c");
    assert.deepEqual(tides, {
      title: TIDES.title,
      url: TIDES.url,
      folder: ["Bookmarks bar", "Sailing"],
    });
    assert(Math.abs(Date.parse(added) - dateAdded) <= 1000);

    await chromium.add({ parentId: "2", title: BREAD.title, url: BREAD.url });
    await until(async () => (await indexedRows(box, "c")).length === 2);

    const profile = await until(async () => {
      const { profiles } = await box.json(["browsers"]);
      return profiles.find(({ id, name }) => id === "chromium:Profile 1" && name !== "Profile 1");
    });
    assert.deepEqual([profile.default, profile.readable, profile.source_id], [true, true, "c"]);
  },
);

realBrowserTest(
  "a running Firefox's profile, backup and export agree",
  ["firefox-esr"],
  async (executable) => {
    await using box = new Sandbox();
    await using firefox = await openFirefox(executable, box.env.HOME, "scratch");
    const add = ({ title, url }) =>
      `await PlacesUtils.bookmarks.insert({ parentGuid: "toolbar_____", ...${
        JSON.stringify({ title, url })
      } });`;
    const { backup } = await firefox.run(`
    ${add(TIDES)}
    PlacesUtils.tagging.tagURI(Services.io.newURI("${TIDES.url}"), ["sea", "to read"]);
    await PlacesUtils.keywords.insert({ keyword: "tide", url: "${TIDES.url}" });
    await PlacesUtils.history.insert({ url: "${HISTORY_URL}", visits: [{}] });
    const load = (name) => ChromeUtils.importESModule("resource://gre/modules/" + name + ".sys.mjs")[name];
    await load("BookmarkHTMLUtils").exportToFile(${JSON.stringify(box.path("export.html"))});
    await load("PlacesBackups").create(5, true);
    return { backup: await load("PlacesBackups").getMostRecentBackup() };`);
    {
      using direct = new DatabaseSync(join(firefox.profile, "places.sqlite"), { readOnly: true });
      assert.throws(() => direct.exec("SELECT 1 FROM moz_bookmarks"), /locked/);
    }

    const { profiles } = await box.json(["browsers"]);
    assert.deepEqual(profiles.map(({ id, path }) => [id, path]), [[
      "firefox:scratch",
      firefox.profile,
    ]]);
    const synced = await box.json(["sync", "--browser", "firefox", "--source-id", "f"]);
    assert.deepEqual([synced.format, synced.warnings], ["firefox-sqlite", []]);
    assert(
      !Deno.readTextFileSync(join(synced.snapshot_path, "bookmarks.json")).includes(HISTORY_URL),
    );

    const compressed = await readBookmarkFile(backup);
    assert.equal(compressed.format, "firefox-jsonlz4");
    const exported = await readBookmarkFile(box.path("export.html"));
    for (const rows of [await indexedRows(box, "f"), rowsOf(compressed), rowsOf(exported)]) {
      const { added, ...tides } = rows.find(({ url }) => url === TIDES.url);
      assert.deepEqual(tides, {
        title: TIDES.title,
        url: TIDES.url,
        folder: ["Bookmarks Toolbar"],
        note: "Keyword: tide",
        tags: TIDES.tags,
      });
      assert(Math.abs(Date.now() - Date.parse(added)) < 3_600_000);
    }

    await firefox.run(add(KNOTS));
    await until(
      async () => (await indexedRows(box, "f")).some(({ url }) => url === KNOTS.url),
    );
  },
);
