// The same three bookmarks as other programs write them, and as people keep them by hand.
import { csv, databaseBytes, json, nest, ROWS, seconds, TIDES, without, zip } from "./fixtures.ts";

export const xml = (text = "") =>
  text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll('"', "&quot;");

export const ARTICLE = "<h2>Slack water</h2><p>The ebb turns an hour after <b>moonrise</b>.</p>";

const FOLDERS = [
  { id: 1, name: "Sailing", parentId: null },
  { id: 2, name: "Rigging", parentId: 1 },
  { id: 3, name: "Kitchen", parentId: null },
];

const KARAKEEP = {
  bookmarks: ROWS.map((row, at) => ({
    createdAt: seconds(row),
    title: row.title,
    tags: row.tags ?? [],
    lists: [`list-${at + 1}`],
    content: { type: "link", url: row.url },
    note: row.note ?? null,
    archived: false,
  })),
  lists: FOLDERS.map(({ id, name, parentId }) => (
    { id: `list-${id}`, name, type: "manual", parentId: parentId && `list-${parentId}` }
  )),
};

export const LINKWARDEN = {
  username: "ada",
  collections: ROWS.map((row, at) => ({
    ...FOLDERS[at],
    rssSubscriptions: [{ name: "News", url: "https://feeds.example/rss" }],
    links: [{
      id: at,
      name: row.title,
      description: row.note ?? "",
      collectionId: at + 1,
      url: row.url,
      textContent: row === TIDES ? "The ebb turns an hour after moonrise." : null,
      importDate: row.added,
      createdAt: "2025-01-01T00:00:00.000Z",
      tags: (row.tags ?? []).map((name) => ({ id: 1, name })),
    }],
  })),
  pinnedLinks: [{ name: TIDES.title, url: TIDES.url }],
};

export const WALLABAG = ROWS.map((row) => ({
  is_archived: 0,
  is_starred: 1,
  tags: row.tags ?? [],
  title: row.title,
  url: row.url,
  content: row === TIDES ? ARTICLE : "wallabag can't retrieve contents for this article.",
  created_at: row.added.replace(".000Z", "+00:00"),
  annotations: row.note ? [{ text: row.note, quote: "" }] : [],
  headers: { server: "nginx" },
}));

const WALLABAG_CSV = [
  ["Title", "URL", "Content", "Tags", "MIME Type", "Language", "Creation date"],
  ...ROWS.map(({ title, url, tags, added }) => [
    ...[title, url, "", tags?.join(", "), "text/html", "en"],
    added.replace(/(\d+)-(\d+)-(\d+)T(.{8}).*/, "$3/$2/$1 $4"),
  ]),
];

export const OMNIVORE = {
  "metadata_0_to_3.json": json(ROWS.map(({ title, url, note, tags = [], added }, at) => (
    {
      id: `id-${at}`,
      slug: `page-${at}`,
      title,
      url,
      description: note,
      labels: tags,
      savedAt: added,
    }
  ))),
  "content/page-0.html":
    `<DIV class="page">${ARTICLE}<ul><li><a href="https://ad.example/">Ad</a></ul></DIV>`,
  "highlights/page-0.md": "> See [the almanac](https://almanac.example/)",
};

const XBROWSERSYNC = {
  xbrowsersync: {
    sync: { id: "0123", url: "https://sync.example" },
    data: {
      bookmarks: nest(
        (title, children) => ({ title: title === "Rigging" ? title : `[xbs] ${title}`, children }),
        ({ title, url, note, tags }) => ({ title, url, description: note, tags }),
      ),
    },
  },
};

const inFlatFolders = (rows) => rows.map((row) => ({ ...row, folder: row.folder.slice(0, 1) }));
const byTopFolder = (make) =>
  Object.entries(Object.groupBy(ROWS, ({ folder }) => folder[0])).map((entry) => make(...entry));
const tab = ({ title, url }) => ({ title, url, favIconUrl: `${url}favicon.ico` });
const TABS = inFlatFolders(without("tags", "note", "added"));

const TOBY = {
  version: 3,
  lists: byTopFolder((title, rows) => ({
    title,
    cards: rows.map(({ title, url, note = "" }) => (
      { title: "Home", url, customTitle: title, customDescription: note }
    )),
  })),
};

const SESSION_BUDDY_3 = {
  sessions: byTopFolder((name, rows) => ({ name, windows: [{ id: 1, tabs: rows.map(tab) }] })),
};

const SESSION_BUDDY_4 = {
  collections: byTopFolder((title, rows) => ({ title, folders: [{ links: rows.map(tab) }] })),
  history: [{ windows: [{ tabs: [{ title: "Seen", url: "https://seen.example/" }] }] }],
};

/** Pages of the API's answer, as `gh api --paginate --slurp` writes them. */
const STARS = ROWS.map((row) => [{
  starred_at: row.added,
  repo: {
    name: "repo",
    full_name: row.title,
    owner: { login: "ada", url: "https://api.example/ada", html_url: "https://code.example/ada" },
    html_url: row.url,
    url: "https://api.example/repo",
    homepage: "https://home.example/",
    description: row.note ?? null,
    topics: row.tags ?? [],
    created_at: "2010-01-01T00:00:00Z",
  },
}]);

const BUKU = databaseBytes(`
  PRAGMA page_size = 512;
  CREATE TABLE bookmarks (id INTEGER PRIMARY KEY, URL TEXT, metadata, tags, desc, flags);
  INSERT INTO bookmarks VALUES ${
  ROWS.map(({ url, title, tags = [], note = "" }) =>
    `(NULL, '${url}', '${title}', '${["", ...tags, ""]}', '${note}', 0)`
  )
}`);

const ZOTERO = [
  ["Key", "Item Type", "Title", "Url", "Notes", "Date", "Date Added", "Manual Tags"],
  ...ROWS.map(({ title, url, note, added, tags }) => [
    ...["K1", "webpage", title, url, note && `<div><p>${note.replace("\n", "</p> <p>")}</p></div>`],
    ...["1999", added.replace("T", " ").slice(0, 19)],
    tags?.join("; "),
  ]),
];

const XBEL = `<?xml version="1.0"?>\n<!DOCTYPE xbel>\n<xbel version="1.0">\n${
  nest(
    (title, entries) => `<folder>\n<title>${title}</title>\n${entries.join("\n")}\n</folder>`,
    ({ url, title, note, added, tags = [] }) =>
      `<bookmark href="${xml(url)}" TAGS="${tags}" added="${added}"><title>${xml(title)}</title>` +
      `<desc>${xml(note)}</desc></bookmark>`,
  ).join("\n")
}\n</xbel>\n`;

const OPML = `<opml version="2.0">\n<head><title>Links</title></head>\n<body>\n${
  nest(
    (title, entries) => `<outline text="${title}">\n${entries.join("\n")}\n</outline>`,
    ({ url, title, tags = [] }) =>
      `<outline text="${xml(title)}" xmlUrl="https://feeds.example/" htmlUrl="${xml(url)}" ` +
      `category="${tags}"/>`,
  ).join("\n")
}\n</body>\n</opml>\n`;

/** The members of an `.xlsx` file. A cell is a text, a number, or `{ text, link }`. */
export function workbook(sheets) {
  const strings = new Map();
  const links = (targets) =>
    `<Relationships>${
      targets.map((target, at) => `<Relationship Id="r${at}" Target="${xml(target)}"/>`).join("")
    }</Relationships>`;
  const files = {};
  Object.values(sheets).forEach((rows, sheet) => {
    const linked = [];
    const cellOf = (value, r) => {
      if (value === undefined) return "";
      if (typeof value === "number") return `<c r="${r}"><v>${value}</v></c>`;
      if (value.text) linked.push([r, value.link]);
      return `<c r="${r}" t="s"><v>${
        strings.getOrInsert(value.text ?? value, strings.size)
      }</v></c>`;
    };
    const data = rows.map((cells, row) =>
      `<row r="${row + 1}">${
        cells.map((cell, at) => cellOf(cell, "ABCDEFG"[at] + (row + 1))).join("")
      }</row>`
    );
    files[`xl/worksheets/s${sheet}.xml`] = `<worksheet><sheetData>${data.join("")}</sheetData>` +
      `<hyperlinks>${linked.map(([r], at) => `<hyperlink ref="${r}" r:id="r${at}"/>`).join("")}` +
      "</hyperlinks></worksheet>";
    files[`xl/worksheets/_rels/s${sheet}.xml.rels`] = links(linked.map(([, link]) => link));
  });
  const names = Object.keys(sheets);
  return {
    ...files,
    "xl/workbook.xml": `<workbook><sheets>${
      names.map((name, at) => `<sheet name="${name}" r:id="r${at}"/>`).join("")
    }</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": links(names.map((_, at) => `worksheets/s${at}.xml`)),
    "xl/sharedStrings.xml": `<sst>${
      [...strings.keys()].map((text) => `<si><t>${xml(text)}</t></si>`).join("")
    }</sst>`,
  };
}

export const WORKBOOK = workbook({
  Links: [
    ["Meine Links"],
    ["Titel", "Ordner", "Schlagwörter", "Notiz", "Datum"],
    ...ROWS.map((row) => [
      ...[{ text: row.title, link: row.url }, row.folder.join("/"), row.tags?.join(";"), row.note],
      seconds(row) / 86_400 + 25_569,
    ]),
  ],
});

export const CLIP = `---
title: ${TIDES.title}
source: "${TIDES.url}"
author:
  - "[[Ada]]"
created: ${TIDES.added}
description: "Spring tides\\nare marked in red"
tags:
  - sea
  - to read
---
The ebb turns an hour after [moonrise](https://moon.example/).
`;

const BARE = without("folder", "tags", "note", "added");
const list = (line) => ROWS.map((row) => `${line(row)}\n`).join("");
const ANY = ROWS.map(({ url, title, folder, tags, note, added }) => (
  { link: url, name: title, category: folder.join("/"), labels: tags, comment: note, saved: added }
));

/** In the shape of `FILES`. */
export const SERVICE_FILES = [
  ["karakeep-json", "karakeep.json", json(KARAKEEP), ROWS],
  ["linkwarden-json", "linkwarden.json", json(LINKWARDEN), ROWS],
  ["wallabag-json", "wallabag.json", json(WALLABAG), without("folder")],
  ["wallabag-csv", "wallabag.csv", csv(WALLABAG_CSV, ";"), without("folder", "note")],
  ["omnivore-json", "omnivore.zip", zip(OMNIVORE), without("folder")],
  ["xbrowsersync-json", "xbs_backup.txt", json(XBROWSERSYNC), without("added")],
  ["toby-json", "toby.json", json(TOBY), inFlatFolders(without("tags", "added"))],
  ["session-buddy-json", "buddy3.json", json(SESSION_BUDDY_3), TABS],
  ["session-buddy-json", "buddy4.json", json(SESSION_BUDDY_4), TABS],
  ["github-stars-json", "stars.json", json(STARS), without("folder")],
  ["github-stars-json", "pages.json", STARS.map(json).join("\n"), without("folder")],
  ["buku-sqlite", "bookmarks.db", BUKU, without("folder", "added")],
  [
    "markdown",
    "buku.md",
    list(({ title, url, tags }) => `- [${title}](${url})${tags ? ` <!-- TAGS: ${tags} -->` : ""}`),
    without("folder", "note", "added"),
  ],
  ["zotero-csv", "zotero.csv", csv(ZOTERO), without("folder")],
  ["url-list", "onetab.txt", list(({ url, title }) => `${url} | ${title}`), BARE],
  ["xbel", "bookmarks.xbel", XBEL, ROWS],
  ["opml", "feeds.opml", OPML, without("note", "added")],
  ["xlsx", "links.xlsx", zip(WORKBOOK), ROWS],
  ["clipped-note", "clip.md", CLIP, without("folder").slice(0, 1)],
  ["shortcut", "link.desktop", `[Desktop Entry]\nName=${TIDES.title}\nURL=${TIDES.url}\n`, [
    BARE[0],
  ]],
  ["json", "any.json", json({ count: 3, items: ANY }), ROWS],
  ["jsonl", "any.jsonl", ANY.map((record) => `${JSON.stringify(record)}\n`).join(""), ROWS],
].map(([format, name, content, rows]) => ({ format, name, content, rows }));
