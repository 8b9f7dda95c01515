// The practice site of docs/tutorial.md: `node site.js [PORT]`. It serves four invented pages on
// this machine only, and writes their bookmarks to bookmarks.html in the current folder.
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import process from "node:process";

/** The folder, path and title of each bookmark. One link has moved, and one is dead. */
const BOOKMARKS = [
  ["Starter", "starter-care", "How to keep a sourdough starter alive"],
  ["Starter", "rye-or-wheat", "Rye or wheat: which flour feeds a starter best?"],
  ["Starter", "starter-faq", "Starter questions and answers"],
  ["Loaves", "hydration", "Hydration explained"],
  ["Loaves", "overnight", "Cold proofing a sourdough loaf overnight"],
];
const PAGES = ["starter-care", "rye-or-wheat", "hydration", "cold-proof"];
const MOVED = new Map([["overnight", "cold-proof"]]);

/** @type {(name: string) => string} */
function pageHtml(name) {
  const text = readFileSync(new URL(`pages/${name}.txt`, import.meta.url), "utf8");
  const [title, ...paragraphs] = text.replace("# ", "").trim().split("\n\n");
  const body = paragraphs.map((paragraph) => `<p>${paragraph}</p>`).join("");
  return `<!doctype html><title>${title}</title><article><h1>${title}</h1>${body}</article>`;
}

/** @type {(origin: string) => string} */
function bookmarksHtml(origin) {
  const folders = [...new Set(BOOKMARKS.map(([folder]) => folder))].map((name) => {
    const links = BOOKMARKS.filter(([folder]) => folder === name)
      .map(([, path, title]) => `<DT><A HREF="${origin}/${path}">${title}</A>\n`);
    return `<DT><H3>${name}</H3>\n<DL>\n${links.join("")}</DL>\n`;
  });
  return `<!DOCTYPE NETSCAPE-Bookmark-file-1>\n<DL>\n${folders.join("")}</DL>\n`;
}

const server = createServer(({ url }, response) => {
  const name = url.slice(1);
  if (MOVED.has(name)) response.writeHead(301, { location: `/${MOVED.get(name)}` }).end();
  else if (!PAGES.includes(name)) response.writeHead(404).end("Not found");
  else response.writeHead(200, { "content-type": "text/html; charset=utf-8" }).end(pageHtml(name));
});

server.listen(Number(process.argv[2] ?? 8642), "127.0.0.1", () => {
  const origin = `http://127.0.0.1:${server.address().port}`;
  writeFileSync("bookmarks.html", bookmarksHtml(origin));
  console.log(`Wrote bookmarks.html. Serving ${origin} until Ctrl-C.`);
});
