import assert from "node:assert/strict";
import {
  BREAD,
  csv,
  databaseBytes,
  HISTORY_URL,
  HTML,
  KNOTS,
  netscape,
  ROWS,
  TIDES,
  zip,
} from "./fixtures.ts";
import { OMNIVORE, workbook } from "./service_fixtures.ts";
import { read, refused, rowsOf, urlsOf } from "./support.ts";

const titlesOf = (tree) => rowsOf(tree).map(({ title }) => title);

Deno.test("columns are known by their names in the main languages", async () => {
  const headers = [
    "Titel,Adresse,Ordner,Schlagwörter,Notizen",
    "Titre,Lien,Dossier,Mots clés,Commentaire",
    "Título,Enlace,Carpeta,Etiquetas,Notas",
    "Название,Ссылка,Папка,Теги,Заметка",
    "タイトル,リンク,フォルダ,タグ,メモ",
    "제목,주소,폴더,태그,메모",
    "標題,網址,資料夾,標籤,備註",
    "Rubrik,Länk,Mapp,Taggar,Anteckning",
    "Tiêu đề,Liên kết,Thư mục,Thẻ,Ghi chú",
    "Title (English),URL (link),Folder,Tags (comma separated),Notes / Comments",
  ];
  for (const header of headers) {
    const tree = await read(`${header}\nRye,${BREAD.url},Kitchen,food,Feed it\n`, "a.csv");
    const row = {
      title: "Rye",
      url: BREAD.url,
      folder: ["Kitchen"],
      tags: ["food"],
      note: "Feed it",
    };
    assert.deepEqual([rowsOf(tree), tree.warnings], [[row], []], header);
  }
});

Deno.test("without a named title or URL the likeliest column is taken, and that is said", async () => {
  const rows = ROWS.map(({ title, url }, at) => [`A-${at}`, "yes", title, url]);
  const tree = await read(csv([["Code", "Seen", "Resource", "Where"], ...rows]), "a.csv");
  assert.deepEqual(titlesOf(tree), ROWS.map(({ title }) => title));
  assert.match(tree.warnings[0], /"Where" was taken.*--column url=NAME/);
  assert.match(tree.warnings[1], /"Resource" was taken.*--column title=NAME/);
  assert.deepEqual(tree.columns.ignored, ["Code", "Seen"]);
});

Deno.test("records are found by ID, in lists that are named for folders, and as bare URLs", async () => {
  const link = ({ title, url }) => ({ title, url });
  const places = async (value) =>
    rowsOf(await read(value)).map(({ url, folder }) => [url, ...folder]);
  assert.deepEqual(await places({ list: { 7: link(TIDES), 9: link(KNOTS) } }), [[TIDES.url], [
    KNOTS.url,
  ]]);
  assert.deepEqual(await places({ Boats: [link(TIDES)], "Password tools": [link(BREAD)] }), [
    [TIDES.url, "Boats"],
    [BREAD.url, "Password tools"],
  ]);
  assert.deepEqual(await places([TIDES.url, KNOTS.url]), [[TIDES.url], [KNOTS.url]]);
});

Deno.test("a record without a URL, an unknown field and an unreadable date are all named", async () => {
  const tree = await read([
    { url: TIDES.url, title: "a", stars: 5, created: "last spring" },
    { url: "/relative", title: "b" },
    { title: "c" },
  ]);
  assert.deepEqual(tree.skipped.map(({ position }) => position), ["[1]", "[2]"]);
  assert.deepEqual(tree.columns.ignored, ["stars"]);
  assert.match(tree.warnings[0], /"last spring" \(\[0\]\)/);
});

const page = { url: HISTORY_URL, title: "Seen" };
const NO_BOOKMARKS = {
  "an extension's history": [{ ...page, visitCount: 3, lastVisitTime: 1e12 }],
  "Takeout's history": { "Browser History": [{ ...page, time_usec: 1e15 }] },
  "Safari's history": { metadata: { data_type: "history" }, history: [page] },
  "a browser's session": { windows: [{ tabs: [{ entries: [{ ...page, docshellUUID: "1" }] }] }] },
  "logins": [{ ...page, username: "ada", password: "hunter2" }],
  "logins with a nested password": [{ ...page, login: { password: "hunter2" } }],
  "logins with lists of URLs": {
    items: [{ name: "Bank", login: { password: "hunter2", uris: [{ uri: HISTORY_URL }] } }],
  },
  "logins with lists of fields": {
    items: [{ details: { loginFields: [{ value: "hunter2" }] }, overview: { urls: [page] } }],
  },
  "npm's lock file": {
    lockfileVersion: 3,
    packages: { "node_modules/a": { resolved: HISTORY_URL, funding: [{ url: HISTORY_URL }] } },
  },
  "Composer's lock file": {
    packages: [{ name: "a/b", version: "1.0", homepage: HISTORY_URL, keywords: ["c"] }],
  },
  "servers' settings": { servers: { a: { url: HISTORY_URL }, b: { url: HISTORY_URL } } },
  "an editor's settings": { theme: "dark", schemas: [{ name: "a", url: HISTORY_URL }] },
  "hooks with keys": [{ name: "a", url: HISTORY_URL, token: "hunter2" }],
  "an API's links": { id: 1, total: 2, related: [{ rel: "self", href: HISTORY_URL }] },
  "a log": `${JSON.stringify({ ...page, method: "GET" })}\n`.repeat(2),
  "Chromium's history": databaseBytes(
    `CREATE TABLE urls (url, title, visit_count); INSERT INTO urls VALUES ('${HISTORY_URL}', 'Seen', 1)`,
  ),
  "a history that says what it is": { type: "history", items: [page] },
  "a history as a table": `URL,Title,Visited On\n${HISTORY_URL},Seen,2024-03-05\n`,
  "a history in Chinese": `标题,网址,访问时间\nSeen,${HISTORY_URL},2024-03-05\n`,
  "RoboForm's logins": `Name,Url,Login,Pwd,Note\nBank,${HISTORY_URL},ada,hunter2,hunter2\n`,
  "logins in short": `Link,User,Pass\n${HISTORY_URL},ada,hunter2\n`,
  "logins with typed fields": [
    { title: "Bank", urls: [page], fields: [{ purpose: "PASSWORD", value: "hunter2" }] },
  ],
  "logins that look like Pinboard's": [{ href: HISTORY_URL, login: { password: "hunter2" } }],
  "databases' settings": [{ name: "a", url: "postgres://ada:hunter2@visited.example/a" }],
  "a workbook of logins": zip(workbook({ A: [["url", "Password"], [HISTORY_URL, "hunter2"]] })),
};

Deno.test("history, passwords, lock files and settings are refused, and nothing of them is quoted", async (t) => {
  for (const [kind, content] of Object.entries(NO_BOOKMARKS)) {
    await t.step(kind, async () => {
      await refused(read(content), /^(?!.*(?:hunter2|visited\.example)).*(?:not read|no known)/s);
      const tree = await read(zip({ "bookmarks.html": HTML, other: content }));
      assert.deepEqual([rowsOf(tree), tree.skipped.map(({ position }) => position)], [ROWS, [
        "other",
      ]]);
    });
  }
});

Deno.test("of a Takeout, only the bookmarks and saved lists are read", async () => {
  const tree = await read(zip({
    "Takeout/archive_browser.html": '<html><ul><li><a href="https://help.example/">Help</a></ul>',
    "Takeout/Chrome/Bookmarks.html": netscape(`<DT><A HREF="${TIDES.url}">a</A>`),
    "Takeout/Chrome/History.json": { "Browser History": [page] },
    "Takeout/Saved/Places.csv": `Title,Note,URL\nb,,${BREAD.url}\n`,
    "Takeout/Saved/Thai.csv": `ชื่อ,อื่น,URL\nc,d,${KNOTS.url}\n`,
    "Takeout/Contacts/All.csv": `Name,Website,Phone\nAda,${HISTORY_URL},1\n`,
    "Takeout/YouTube/subscriptions.csv": `Channel Id,Channel Url\n1,${HISTORY_URL}\n`,
  }));
  assert.deepEqual(rowsOf(tree).map(({ url, folder }) => [url, ...folder]), [
    [TIDES.url],
    [BREAD.url, "Places"],
    [KNOTS.url, "Thai"],
  ]);
  assert.equal(tree.skipped.length, 4);
});

Deno.test("the links in Omnivore's pages never pass for its bookmarks", async () => {
  const tree = await read(zip({ ...OMNIVORE, "content/stray.html": HTML }));
  assert.deepEqual(urlsOf(tree), ROWS.map(({ url }) => url));
  assert.deepEqual(tree.skipped.map(({ position }) => position).sort(), [
    "content/stray.html",
    "highlights/page-0.md",
  ]);
});

Deno.test("several sheets are folders, and one without links is named", async () => {
  const tree = await read(zip(workbook({
    Boats: [["Name", "Link"], ["Tides", { text: "open", link: TIDES.url }]],
    Costs: [["Rope", 12]],
    Kitchen: [["url"], [BREAD.url]],
  })));
  assert.deepEqual(rowsOf(tree), [
    { title: "Tides", url: TIDES.url, folder: ["Boats"] },
    { title: "", url: BREAD.url, folder: ["Kitchen"] },
  ]);
  assert.deepEqual(tree.skipped.map(({ position }) => position), ["Costs"]);
});

Deno.test("XBEL that is cut short, or lists recently used files, is refused", async () => {
  const entry = `<xbel><bookmark href="${BREAD.url}">`;
  await refused(read(entry), /ends before/);
  await refused(read(`${entry}<bookmark:applications/></bookmark></xbel>`), /recently used/);
});

Deno.test("a broken quote in an HREF costs neither that bookmark nor the next", async () => {
  for (const href of ['"URL', 'URL"', '"URL""']) {
    const broken = `<DT><A HREF=${href.replace("URL", KNOTS.url)} ADD_DATE="1700000000">a</A>`;
    const tree = await read(netscape(`${broken}\n<DT><A HREF="${BREAD.url}">b</A>`));
    assert.deepEqual([urlsOf(tree), titlesOf(tree)], [[KNOTS.url, BREAD.url], ["a", "b"]], href);
  }
});

Deno.test("a sound HREF with a space in it is not mended", async () => {
  for (const url of [`${BREAD.url} b=`, `${BREAD.url}>a b`]) {
    assert.deepEqual(urlsOf(await read(netscape(`<DT><A HREF="${url}">a</A>`))), [url]);
  }
});

Deno.test("#tags beside a Markdown link are its tags, and C# and #12 are none", async () => {
  const { url } = BREAD;
  const tree = await read(
    `- [a](${url}) #food #slow-rise\n- #面包 [b](${url}) - for C# and issue #12\n` +
      `- [c](${url})\n  #below\n- [d](${url}) - a #rye loaf\n- [e](${url}#top)\n- [f](notes/f.md)\n`,
    "links.md",
  );
  assert.deepEqual(rowsOf(tree).map(({ title, tags, note }) => [title, tags, note]), [
    ["a", ["food", "slow-rise"], undefined],
    ["b", ["面包"], "for C# and issue #12"],
    ["c", ["below"], undefined],
    ["d", ["rye"], "a #rye loaf"],
    ["e", undefined, undefined],
  ]);
  assert.deepEqual(tree.skipped, [
    { position: "line 7", reason: "Its link notes/f.md is relative, not a full URL." },
  ]);
});

Deno.test("a warning about one of many files names it, and there are not too many", async () => {
  const clips = Array.from(
    { length: 25 },
    (_, at) => [`${at + 10}.md`, `---\nurl: ${BREAD.url}\ncreated: once\n---\n`],
  );
  const { warnings } = await read(zip(Object.fromEntries(clips)));
  assert.match(warnings[0], /^10\.md: .*"once"/);
  assert.deepEqual(warnings.slice(20), ["And 5 more warnings."]);
});

Deno.test("a history is known by its file's name, unless someone has written notes in it", async () => {
  const visits = `Timestamp,URL,Title\n2024-03-05,${HISTORY_URL},Seen\n`;
  await refused(read(visits, "history_2024.csv"), /named like browsing history/);
  await refused(read([page], "my-chrome-history.json"), /named like browsing history/);
  await refused(read(`${HISTORY_URL}\tU1700000000000\ttyped\tSeen\n`, "a.tsv"), /no header row/);
  const reading = `Title,Note,URL\nKnots,Since 1600,${KNOTS.url}\n`;
  assert.deepEqual(urlsOf(await read(reading, "History.csv")), [KNOTS.url]);
  const filed = [{ url: KNOTS.url, title: "a", tags: ["rope"], visited: true }];
  assert.deepEqual(urlsOf(await read(filed)), [KNOTS.url]);
});

Deno.test("logins in a text file or in a note's table are not read as a list of links", async () => {
  const exported = `"Account","Login Name","Password","Web Site"\na,ada,hunter2,${HISTORY_URL}\n`;
  await refused(read(exported, "keepass.txt"), /saved logins/);
  const tree = await read(
    `| Site | User | Password |\n|-|-|-|\n| ${HISTORY_URL} | ada | hunter2 |\n\n` +
      `| Site | Password |\n|-|-|\n| [Rye](${BREAD.url}) | optional |\n`,
    "notes.md",
  );
  assert.deepEqual(urlsOf(tree), [BREAD.url]);
  assert.deepEqual(tree.skipped, [{
    position: "line 1",
    reason: "Its table has a password column.",
  }]);
});

Deno.test("a table without a header is read, unless it lies among other files", async () => {
  const rows = ROWS.map(({ title, url }) => [title, url]);
  const linked = ROWS.map(({ title, url }) => [{ text: title, link: url }]);
  const files = [
    ["a.csv", csv(rows)],
    ["a.tsv", rows.map((row) => row.join("\t")).join("\n")],
    ["a.xlsx", zip(workbook({ Sheet: rows }))],
    ["a.xlsx", zip(workbook({ Sheet: linked }))],
  ];
  for (const [name, content] of files) {
    const tree = await read(content, name);
    assert.deepEqual(rowsOf(tree).map(({ title, url }) => [title, url]), rows, name);
    assert.match(tree.warnings.at(-1), /"column 1" was taken.*--column title=NAME/);
    const among = await read(zip({ "bookmarks.html": HTML, [name]: content }));
    assert.deepEqual(among.skipped.map(({ position }) => position), [name]);
  }
  const typed = await read(
    `Tides,tides.example/tables\nRye loaf,${BREAD.url}\nA,${KNOTS.url}`,
    "a.csv",
  );
  assert.deepEqual(titlesOf(typed), ["Tides", "Rye loaf", "A"]);
  const bare = ["https://maps.example/@1,2", BREAD.url, KNOTS.url];
  assert.deepEqual(urlsOf(await read(bare.join("\n"), "a.csv")), bare);
});

Deno.test("a URL may stand in brackets, and a second one in its cell is named", async () => {
  const cells = [`<${TIDES.url}>`, `[a](${KNOTS.url})`, `${BREAD.url} ${HISTORY_URL}`];
  const tree = await read(csv([["url"], ...cells.map((cell) => [cell])]));
  assert.deepEqual(urlsOf(tree), [TIDES.url, KNOTS.url, BREAD.url]);
  assert.match(tree.skipped[0].reason, /further link .*visited\.example/);
});

Deno.test("a workbook's days may count from 1904, and a link's words are its title", async () => {
  const files = workbook({
    Sheet: [["Link", "Added"], [{ text: "Tides", link: TIDES.url }, 43_894]],
  });
  files["xl/workbook.xml"] = files["xl/workbook.xml"]
    .replace("<sheets>", '<workbookPr date1904="1"/><sheets>');
  assert.deepEqual(rowsOf(await read(zip(files))), [
    { title: "Tides", url: TIDES.url, folder: [], added: "2024-03-05T00:00:00.000Z" },
  ]);
});

Deno.test("what gh, Zotero and wallabag's API print gives the same bookmark", async (t) => {
  const { url } = BREAD,
    title = "mill/rye",
    description = "Feed it",
    added = "2024-03-05T00:00:00Z";
  const repo = { url: "https://api.example/1", html_url: url, description, topics: ["food"] };
  const star = { starred_at: added, repo: { ...repo, full_name: title } };
  const repositoryTopics = { nodes: [{ topic: { name: "food" } }] };
  const node = { nameWithOwner: title, url, description, repositoryTopics };
  const graph = {
    data: { viewer: { starredRepositories: { edges: [{ starredAt: added, node }] } } },
  };
  const reference = { type: "software", version: "2", title, URL: url, abstract: description };
  const entry = { url, title, description, created_at: added, tags: [{ label: "food" }] };
  const twice = {
    "pages of stars": JSON.stringify([star]).repeat(2),
    "records from jq": `${JSON.stringify(star, null, 2)}\n`.repeat(2),
    "pages of GraphQL": JSON.stringify(graph).repeat(2),
    "chosen fields": Array(2).fill({ ...repo, name: title, starred_at: added }),
    "CSL JSON": Array(2)
      .fill({ ...reference, keyword: "food", accessed: { "date-parts": [["2024", 3, 5]] } }),
    "a page of an API": {
      _links: { self: { href: HISTORY_URL }, last: { href: HISTORY_URL } },
      _embedded: { items: [entry, entry] },
    },
  };
  const row = { title, url, folder: [], note: description, tags: ["food"] };
  for (const [kind, content] of Object.entries(twice)) {
    await t.step(kind, async () => {
      const expected = Array(2).fill({ ...row, added: new Date(added).toISOString() });
      assert.deepEqual(rowsOf(await read(content)), expected);
    });
  }
});

Deno.test("links beside the records, and a record's second URL, are named as ignored", async () => {
  const tree = await read({
    bookmarks: [{ url: TIDES.url, homepage: KNOTS.url, meta: { title: "a", tags: "#b #c" } }],
    later: [{ where: BREAD.url }],
  });
  assert.deepEqual(rowsOf(tree), [{ title: "a", url: TIDES.url, folder: [], tags: ["b", "c"] }]);
  assert.deepEqual(tree.columns.ignored, ["homepage", "later"]);
  assert.deepEqual(urlsOf(await read({ [BREAD.url]: { title: "a" } })), [BREAD.url]);
});

Deno.test("a clip's category may be a link to a note, and its zone may stand in brackets", async () => {
  const properties = `category: "[[Bread]]"\ncreated: 2024-03-05T10:15:00 (UTC +01:00)`;
  assert.deepEqual(
    rowsOf(await read(`---\nsource: ${BREAD.url}\n${properties}\n---\n`, "Rye.md")),
    [
      { title: "Rye", url: BREAD.url, folder: ["Bread"], added: "2024-03-05T09:15:00.000Z" },
    ],
  );
});

Deno.test("OPML may open with any comment, and a feed stands in for a relative site", async () => {
  const feed = `<outline text="a" htmlUrl="/" xmlUrl="${KNOTS.url}"/>`;
  const tree = await read(`<!-- by <me> -->\n<opml><body>${feed}</body></opml>`);
  assert.deepEqual(urlsOf(tree), [KNOTS.url]);
});
