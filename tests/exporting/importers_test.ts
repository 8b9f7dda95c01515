import assert from "node:assert/strict";
import { openFirefox, realBrowserTest } from "../formats/browsers/real_browsers.ts";
import { succeed } from "../support/commands.ts";
import { Sandbox } from "../support/sandbox.ts";

const BOOKMARKS = [
  ["https://lamps.example/?a=1&copy=2", `Oil & <b>"gas"</b>`, ["Home", "Light / 灯"], ["oil"]],
  ["https://lamps.example/wicks", "油灯 🪔", ["Home", "Light / 灯"], ["light", "to read"]],
  ["https://lamps.example/fuses", "Fuses", ["Home"], []],
  ["https://queue.example/", "Queues", ["R&D <new>"], []],
  ["https://tides.example/", "Tide tables", [], ["sea"]],
].map(([url, title, folder_path, tags]) => ({ url, title, folder_path, tags }));
const ADDED_AT = "2024-03-01T10:20:30.000Z", NOTE = "Trim < 5 mm.\nThen light it.";

async function exportedHtml(box) {
  const lines = BOOKMARKS.map((row) => JSON.stringify({ ...row, note: NOTE, added_at: ADDED_AT }));
  await box.json(["sync", box.write("in.jsonl", lines.join("\n"))]);
  return (await box.json(["export", "--format", "html", "--output", "out.html"])).path;
}

realBrowserTest(
  "Firefox imports our HTML with its folders, tags and dates",
  ["firefox-esr", "firefox"],
  async (executable) => {
    await using box = new Sandbox();
    const path = await exportedHtml(box);
    await using firefox = await openFirefox(executable, box.env.HOME, "scratch");
    const menu = await firefox.run(`
      const { BookmarkHTMLUtils } =
        ChromeUtils.importESModule("resource://gre/modules/BookmarkHTMLUtils.sys.mjs");
      await BookmarkHTMLUtils.importFromFile(${JSON.stringify(path)});
      return await PlacesUtils.promiseBookmarksTree("menu________");`);
    const flat = (nodes, folder_path) =>
      nodes.flatMap(({ uri, title, tags, dateAdded, children = [] }) =>
        !uri ? flat(children, [...folder_path, title]) : {
          ...{ url: uri, title, folder_path, tags: tags?.split(",").sort() ?? [] },
          added_at: new Date(dateAdded / 1000).toISOString(),
        }
      );
    assert.deepEqual(
      // A new profile comes with some bookmarks of Firefox's own.
      flat(menu.children, []).filter(({ url }) => url.includes(".example/")),
      BOOKMARKS.map((row) => ({ ...row, added_at: ADDED_AT })),
    );
  },
);

realBrowserTest("buku imports our HTML with its titles and notes", ["buku"], async (executable) => {
  await using box = new Sandbox();
  const buku = (...args) =>
    succeed([executable, "--nostdin", ...args], { clearEnv: true, env: { HOME: box.env.HOME } });
  await buku("--tacit", "--import", await exportedHtml(box));
  const imported = JSON.parse(await buku("--print", "--json"));
  assert.deepEqual(
    imported.map(({ uri, title, description }) => [uri, title, description.trim()]),
    BOOKMARKS.map(({ url, title }) => [url, title, NOTE]),
  );
});
