import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { shellQuote } from "../../../src/base/text/strings.ts";
import { CHECKOUT } from "../../support/program.ts";

export const LAMPS = "https://lamps.example/";
export const WICKS = "https://wicks.example/trim";
export const GONE = "https://gone.example/";

/** Providers are named, so that a release with other defaults still reaches the stand-ins. */
export const SETTINGS = {
  search: { providers: ["exa", "parallel"], fallback_providers: ["tavily"] },
  fetch: { provider: "exa", providers: ["parallel", "jina"] },
  privacy: { never_send: ["intranet.example"] },
};

export function writeCanvas(box) {
  cpSync(join(CHECKOUT, "demo/canvas"), box.path("canvas"), { recursive: true });
  return box.path("canvas");
}

/** An export with a folder, tags, a note, a duplicate, a dead page and a private one. */
export function writeExport(box, title = "Oil lamps 油灯") {
  return box.write(
    "lamps.html",
    `<!DOCTYPE NETSCAPE-Bookmark-file-1><DL><DT><H3>Light</H3><DL>
    <DT><A HREF="${LAMPS}" ADD_DATE="1600000000" TAGS="light,oil">${title}</A><DD>For the shed
    <DT><A HREF="${WICKS}" ADD_DATE="1650000000">Trimming wicks</A>
    <DT><A HREF="${GONE}">A page that is gone</A></DL>
    <DT><A HREF="${LAMPS}">Lamps again</A>
    <DT><A HREF="https://intranet.example/plans">Plans</A>
    <DT><A HREF="javascript:void(0)">A bookmarklet</A></DL>`,
  );
}

/** Chrome's default profile, with one bookmark for each title, in folders of a hundred. */
export function writeChrome(box, titles) {
  const node = (id, name, fields) => ({
    date_added: "13300000000000000",
    guid: `00000000-0000-4000-8000-${String(id).padStart(12, "0")}`,
    id: String(id),
    name,
    ...fields,
  });
  const folder = (id, name, children) => ({ children, ...node(id, name, { type: "folder" }) });
  const bookmarks = titles.map((title, at) =>
    node(1000 + at, title, { type: "url", url: `https://kites.example/${at}` })
  );
  const shelves = Map.groupBy(bookmarks, (_, at) => Math.floor(at / 100));
  const roots = {
    bookmark_bar: folder(
      1,
      "Bookmarks bar",
      [...shelves].map(([at, children]) => folder(10 + at, `Shelf ${at}`, children)),
    ),
    other: folder(2, "Other bookmarks", []),
    synced: folder(3, "Mobile bookmarks", []),
  };
  const chrome = Deno.build.os === "darwin"
    ? "home/Library/Application Support/Google/Chrome"
    : "home/.config/google-chrome";
  box.write(`${chrome}/Local State`, { profile: { info_cache: { Default: { name: "Home" } } } });
  box.write(`${chrome}/Default/Preferences`, {});
  return box.write(`${chrome}/Default/Bookmarks`, JSON.stringify({ roots, version: 1 }, null, 3));
}

/** Makes a stand-in for Codex the only program on the sandbox's PATH. */
export function provideCodex(box) {
  const script = join(CHECKOUT, "tests/support/fake_codex.ts");
  const words = [Deno.execPath(), "run", "-A", "--no-config", script].map(shellQuote).join(" ");
  Deno.chmodSync(box.write("bin/codex", `#!/bin/sh\nexec ${words} "$@"`), 0o755);
  if (!existsSync(box.path("home/codex.json"))) {
    box.write("home/codex.json", { marketplaces: {}, plugins: {} });
  }
  box.env.PATH = box.path("bin");
}
