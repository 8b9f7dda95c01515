/**
 * Serves sample collections as HTML sites on loopback, and writes a bookmarks file that points at
 * them, for trying the program on real texts without asking any real site.
 */
import { basename, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { gunzipSync } from "node:zlib";
import { escapeUTF8 as escape } from "entities";
import MarkdownIt from "markdown-it";
import { SAMPLES } from "../../tests/support/program.ts";
import { article, html, Sites } from "../../tests/support/sites.ts";

const USAGE = "Usage: deno task collections BOOKMARKS.html [COLLECTION]… [--limit N] [--port N]";

/** A host is asked once a second, so one large site would take many minutes. */
const HOSTS_A_COLLECTION = 100;

/** A line of a collection. One without text is served as a dead link. */
interface Sample {
  url: string;
  title: string | null;
  text?: string;
  folder?: string;
  published?: string;
}

const { values, positionals: [output, ...named] } = parseArgs({
  args: Deno.args,
  allowPositionals: true,
  options: { limit: { type: "string" }, port: { type: "string", default: "0" } },
});
if (output === undefined) {
  console.error(USAGE);
  Deno.exit(2);
}

const sites = new Sites();
const markdown = new MarkdownIt();
const folders = (named.length > 0 ? named : ["rust-blog", "web-pages"]).map((name) => {
  const file = join(SAMPLES, "collections", `${basename(name, ".jsonl.gz")}.jsonl.gz`);
  const samples: Sample[] = gunzipSync(Deno.readFileSync(file)).toString().trim().split("\n")
    .slice(0, Number(values.limit ?? Infinity)).map((line) => JSON.parse(line));
  console.log(`${name}: ${samples.length} bookmarks`);
  return folder(name, serve(samples));
});
const path = resolve(Deno.env.get("INIT_CWD") ?? ".", output);
Deno.writeTextFileSync(path, `<!DOCTYPE NETSCAPE-Bookmark-file-1>\n<DL>\n${folders.join("")}</DL>`);
console.log(`Serving until Ctrl-C, as process ${Deno.pid}. To read the pages:
  bookmark-research config set direct.enabled=true direct.allow_hosts=127.0.0.0/8
  bookmark-research sync ${path}
  bookmark-research save`);

/** Starts the sites of a collection, and gives its bookmarks as HTML. */
function serve(samples: Sample[]): string {
  const answer = ({ url }: Request): Response => {
    const sample = samples[Number(new URL(url).pathname.split("/")[1])];
    return sample?.text ? html(pageOf(sample)) : html("Not found", 404);
  };
  const origins = samples.slice(0, HOSTS_A_COLLECTION)
    .map(() => sites.add({ "*": answer }, { port: Number(values.port) }));
  const marks = samples.map(({ url, title, folder, published }, at) => {
    const { hostname, pathname } = new URL(url);
    const href = escape(`${origins[at % origins.length]}/${at}/${hostname}${pathname}`);
    const added = published ? ` ADD_DATE="${Date.parse(published) / 1000}"` : "";
    return { folder, anchor: `<DT><A HREF="${href}"${added}>${escape(title ?? url)}</A>\n` };
  });
  return [...Map.groupBy(marks, ({ folder }) => folder)].map(([name, own]) => {
    const anchors = own.map(({ anchor }) => anchor).join("");
    return name === undefined ? anchors : folder(name, anchors);
  }).join("");
}

function pageOf({ title, text, published }: Sample): string {
  const head = published ? `<meta property="article:published_time" content="${published}">` : "";
  return article(escape(title ?? ""), markdown.render(text!), head);
}

function folder(name: string, content: string): string {
  return `<DT><H3>${escape(name)}</H3>\n<DL>\n${content}</DL>\n`;
}
