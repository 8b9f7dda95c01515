// The same three invented bookmarks, written as each browser or service would write them.
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { zipSync } from "fflate";
import { build, buildBinary } from "plist";
import { bytesOf } from "./support.ts";

export const TIDES = {
  title: "Tide tables, “Brest” & beyond",
  url: "https://tides.example/brest?days=7&copy=1",
  folder: ["Sailing"],
  note: "Spring tides\nare marked in red",
  tags: ["sea", "to read"],
  added: "2024-03-04T10:20:30.000Z",
};
export const KNOTS = {
  title: "Nœuds marins",
  url: "https://knots.example/wiki/Bowline_(knot)",
  folder: ["Sailing", "Rigging"],
  added: "2024-03-25T01:02:03.000Z",
};
export const BREAD = {
  title: "Crème & bread",
  url: "https://bread.example/",
  folder: ["Kitchen"],
  tags: ["food"],
  added: "2023-12-01T00:00:00.000Z",
};
export const ROWS = [TIDES, KNOTS, BREAD];

/** The rows as a format that lacks those fields gives them. */
export function without(...fields) {
  return ROWS.map((row) => ({
    folder: [],
    ...Object.fromEntries(Object.entries(row).filter(([field]) => !fields.includes(field))),
  }));
}

export const seconds = (row) => Date.parse(row.added) / 1000;

/** The rows in their folders, as nodes of a nested format. */
export function nest(folder, link) {
  return [
    folder("Sailing", [link(TIDES, "tides"), folder("Rigging", [link(KNOTS, "knots")])]),
    folder("Kitchen", [link(BREAD, "bread")]),
  ];
}

export function netscape(body) {
  return `<!DOCTYPE NETSCAPE-Bookmark-file-1>
<META HTTP-EQUIV="Content-Type" CONTENT="text/html; charset=UTF-8">
<TITLE>Bookmarks</TITLE>
<H1>Bookmarks</H1>
<DL><p>
${body}
</DL><p>
`;
}

export const HTML = netscape(
  nest(
    (title, entries) => `<DT><H3>${title}</H3>\n<DL><p>\n${entries.join("\n")}\n</DL><p>`,
    (row) =>
      `<DT><A HREF="${row.url}" ADD_DATE="${seconds(row)}" ICON="data:image/png;base64,AAAA" ` +
      `TAGS="${row.tags ?? ""}">${row.title.replace("&", "&amp;")}</A>` +
      (row.note ? `\n<DD>${row.note}` : ""),
  ).join("\n"),
);

export const POCKET_HTML = `<!DOCTYPE html>\n<title>Pocket Export</title>\n<h1>Unread</h1>\n<ul>\n${
  ROWS.map((row) =>
    `<li><a href="${row.url}" time_added="${seconds(row)}" tags="${row.tags ?? ""}">` +
    `${row.title}</a></li>\n`
  ).join("")
}</ul>\n`;

export function chromiumFolder(name, children, guid = `guid-${name}`) {
  return { type: "folder", name, guid, children };
}

export function chromiumLink(row, guid) {
  const date_added = `${seconds(row) + 11_644_473_600}000000`;
  return { type: "url", name: row.title, url: row.url, guid, date_added };
}

const [bookmark_bar, other] = nest(chromiumFolder, chromiumLink);
export const CHROMIUM = {
  checksum: "0",
  roots: { bookmark_bar, other, synced: chromiumFolder("Mobile bookmarks", []) },
};

export function firefoxFolder(title, children, guid = `guid-${title}`) {
  return { type: "text/x-moz-place-container", title, guid, children };
}

export const FIREFOX = firefoxFolder(
  "",
  nest(firefoxFolder, (row, guid) => ({
    type: "text/x-moz-place",
    guid,
    title: row.title,
    uri: row.url,
    dateAdded: seconds(row) * 1e6,
    tags: row.tags?.join(),
    annos: [{ name: "bookmarkProperties/description", value: row.note }],
  })),
  "root________",
);

/** `jsonlz4` around a block. */
export function mozLz4Block(size, block) {
  const length = new Uint8Array(new Uint32Array([size]).buffer);
  return new Uint8Array(Buffer.concat([bytesOf("mozLz40\0"), length, Uint8Array.from(block)]));
}

/** `jsonlz4` of one run of literals, which is valid though it saves nothing. */
export function mozLz4(value) {
  const bytes = bytesOf(value);
  const rest = bytes.length - 15;
  const length = [...Array(Math.floor(rest / 255)).fill(255), rest % 255];
  return mozLz4Block(bytes.length, [0xf0, ...length, ...bytes]);
}

export const HISTORY_URL = "https://visited.example/never-bookmarked";

/** A `places.sqlite` with the rows and some history, left open. */
export function createPlaces(path) {
  const database = new DatabaseSync(path);
  database.exec(`
    PRAGMA page_size = 512;
    PRAGMA synchronous = OFF;
    CREATE TABLE moz_places (id INTEGER PRIMARY KEY, url);
    CREATE TABLE moz_bookmarks (id INTEGER PRIMARY KEY, type, fk, parent, position, title, dateAdded, guid);
    INSERT INTO moz_places VALUES
      (1, '${TIDES.url}'), (2, '${KNOTS.url}'), (3, '${BREAD.url}'), (4, '${HISTORY_URL}');
    INSERT INTO moz_bookmarks VALUES
      (1, 2, NULL, 0, 0, '', 0, 'root________'),
      (2, 2, NULL, 1, 2, 'tags', 0, 'tags________'),
      (3, 2, NULL, 1, 3, 'mobile', 0, 'mobile______'),
      (4, 2, NULL, 1, 1, 'Kitchen', 0, 'kitchen'),
      (5, 2, NULL, 1, 0, 'Sailing', 0, 'sailing'),
      (6, 2, NULL, 5, 2, 'Rigging', 0, 'rigging'),
      (7, 3, NULL, 5, 1, NULL, 0, 'separator'),
      (8, 1, 1, 5, 0, '${TIDES.title}', ${seconds(TIDES)}000000, 'tides'),
      (9, 1, 2, 6, 0, '${KNOTS.title}', ${seconds(KNOTS)}000000, 'knots'),
      (10, 1, 3, 4, 0, '${BREAD.title}', ${seconds(BREAD)}000000, 'bread'),
      (11, 2, NULL, 2, 0, 'sea', 0, 'a'), (12, 1, 1, 11, 0, NULL, 0, 'b'),
      (13, 2, NULL, 2, 1, 'to read', 0, 'c'), (14, 1, 1, 13, 0, NULL, 0, 'd'),
      (15, 2, NULL, 2, 2, 'food', 0, 'e'), (16, 1, 3, 15, 0, NULL, 0, 'f');`);
  return database;
}

/** The bytes of that database, after some more SQL. */
export function placesBytes(changes = "") {
  return databaseBytes(changes, createPlaces);
}

export function databaseBytes(changes, create = (path) => new DatabaseSync(path)) {
  const folder = Deno.makeTempDirSync({ prefix: "bookmark-research-" });
  const database = create(join(folder, "places"));
  database.exec(changes);
  database.close();
  const bytes = Deno.readFileSync(join(folder, "places"));
  Deno.removeSync(folder, { recursive: true });
  return bytes;
}

export function safariFolder(Title, Children) {
  return { WebBookmarkType: "WebBookmarkTypeList", Title, Children, WebBookmarkUUID: Title };
}

export function safariLink(row, id) {
  return {
    WebBookmarkType: "WebBookmarkTypeLeaf",
    WebBookmarkUUID: id,
    URLString: row.url,
    URIDictionary: { title: row.title },
    ReadingList: { DateAdded: new Date(row.added), PreviewText: row.note ?? "" },
  };
}

export const SAFARI = safariFolder("", [
  { WebBookmarkType: "WebBookmarkTypeProxy", Title: "History" },
  ...nest(safariFolder, safariLink),
]);

export function csv(table, delimiter = ",") {
  const cell = (text = "") => /["\n,;]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  return table.map((cells) => `${cells.map(cell).join(delimiter)}\n`).join("");
}

export const POCKET = [
  ["title", "url", "time_added", "tags", "status"],
  ...ROWS.map((row) => [row.title, row.url, seconds(row), row.tags?.join("|"), "unread"]),
];

export const RAINDROP = [
  "id,title,note,excerpt,url,folder,tags,created,cover,highlights,favorite".split(","),
  ...ROWS.map(({ title, note, url, folder, tags, added }, at) => [
    ...[100 + at, title, note, "", url, folder.join(" / "), tags?.join(", "), added],
    ...["https://covers.example/1.png", "", "false"],
  ]),
];

export const INSTAPAPER = [
  ["URL", "Title", "Selection", "Folder", "Timestamp", "Tags"],
  ...ROWS.map((row) => [
    ...[row.url, row.title, row.note, "Archive", seconds(row)],
    JSON.stringify(row.tags ?? []),
  ]),
];

const PINBOARD = ROWS.map((row) => ({
  href: row.url,
  description: row.title,
  extended: row.note ?? "",
  time: row.added,
  tags: "",
}));

const MARKDOWN = `# Sailing
- [${TIDES.title}](${TIDES.url})

## Rigging
${KNOTS.title}: ${KNOTS.url}

# Kitchen
* [${BREAD.title}][bread]

[bread]: ${BREAD.url}
`;

const CANVAS_NODES = nest(
  (title, children) => ({ title, type: "folder", url: null, children }),
  (row) => ({
    type: "bookmark",
    title: row.title,
    url: row.url,
    note: row.note,
    tags: row.tags?.map((text) => ({ color: "blue", text })),
    dateAdded: seconds(row) * 1000,
    children: [],
  }),
);

const BATCH = { format: "bookmark-canvas-section", sectionType: "temporary", items: CANVAS_NODES };

function arcSidebar() {
  const items = [];
  const add = (item) => (items.push(item.id, item), item.id);
  const spaces = nest(
    (title, childrenIds) => add({ id: title, title, childrenIds, data: { list: {} } }),
    (row, id) =>
      add({
        id,
        title: null,
        createdAt: seconds(row) - 978_307_200,
        data: { tab: { savedTitle: row.title, savedURL: row.url } },
      }),
  );
  add({ id: "open", data: { tab: { savedURL: HISTORY_URL } } });
  add({ id: "today", childrenIds: ["open"], data: { itemContainer: {} } });
  const space = (title) => ({
    id: `space-${title}`,
    title,
    containerIDs: ["unpinned", "today", "pinned", title],
  });
  return { sidebar: { containers: [{ global: {} }, { spaces: spaces.map(space), items }] } };
}

export const ARC = arcSidebar();

export const json = (value) => JSON.stringify(value, null, 2);

/** One file of each kind: its format, name and content, and the rows that it must give. */
export const FILES = [
  ["netscape-html", "bookmarks.html", HTML, ROWS],
  ["pocket-html", "ril_export.html", POCKET_HTML, without("folder", "note")],
  ["chromium-json", "Bookmarks", json(CHROMIUM), without("tags", "note")],
  ["firefox-json", "backup.json", json(FIREFOX), ROWS],
  ["firefox-jsonlz4", "backup.jsonlz4", mozLz4(FIREFOX), ROWS],
  ["firefox-sqlite", "places.sqlite", placesBytes(), without("note")],
  ["safari-plist", "binary.plist", buildBinary(SAFARI), without("tags")],
  ["safari-plist", "xml.plist", build(SAFARI), without("tags")],
  ["arc-sidebar", "StorableSidebar.json", json(ARC), without("tags", "note")],
  ["pocket-csv", "part_000000.csv", csv(POCKET), without("folder", "note")],
  ["raindrop-csv", "raindrop.csv", csv(RAINDROP), ROWS],
  ["instapaper-csv", "instapaper.csv", csv(INSTAPAPER), without("folder")],
  ["pinboard-json", "pinboard.json", json(PINBOARD), without("folder", "tags")],
  ["markdown", "links.md", MARKDOWN, without("tags", "note", "added")],
  ["canvas-batch", "batch.json", json(BATCH), ROWS],
  ["canvas-fullscreen", "fullscreen.json", json(CANVAS_NODES), ROWS],
  ["raindrop-csv", "export.zip", zip({ "export.csv": csv(RAINDROP) }), ROWS],
].map(([format, name, content, rows]) => ({ format, name, content, rows }));

export function zip(files) {
  const members = Object.entries(files).map(([name, content]) => [name, bytesOf(content)]);
  return zipSync(Object.fromEntries(members), { mtime: new Date(2024, 0) });
}
