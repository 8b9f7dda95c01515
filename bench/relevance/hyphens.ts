/** Whether a real title with a hyphen in it is found as well when the hyphen is left out. */
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { createContext } from "../../src/settings/context.ts";
import { callTool } from "../../src/tools/definition/tool.ts";
import { searchBookmarksTool } from "../../src/tools/library/queries.ts";
import { syncPackageTool } from "../../src/tools/library/sources.ts";
import { Random } from "../../tests/support/random.ts";
import { bookmarkHtml } from "../corpus/files.ts";
import { type Figure, isolated } from "../measure.ts";

const COLLECTIONS = ["books", "rust-blog", "web-pages"];
const TITLES = 200;
const HYPHENATED = /(?<![\w-])[a-z]+(?:-[a-z]+)+(?![\w-])/i;

/** Each query is the hyphenated word and one other word of the title, drawn by chance. */
export async function hyphenFigure(folder: string, scratch: string, seed: number): Promise<Figure> {
  const links = COLLECTIONS.flatMap((name) => readLinks(join(folder, `${name}.jsonl.gz`)));
  const package_path = `${scratch}.html`;
  Deno.writeTextFileSync(package_path, bookmarkHtml(links));
  const env = isolated(scratch);
  const context = createContext((name) => env[name]);
  await using _resources = context.resources;
  await callTool(syncPackageTool, { package_path }, context);

  const random = new Random(seed);
  const questions = links.flatMap(({ title, url }) => {
    const word = HYPHENATED.exec(title)?.[0];
    const others = title.replace(HYPHENATED, "").match(/[a-z]{4,}/gi);
    return word && others ? { url, word, other: random.pick(others), place: random.next() } : [];
  }).sort((a, b) => a.place - b.place).slice(0, TITLES);

  const percentFirst = async (hyphen: string): Promise<number> => {
    let first = 0;
    for (const { url, word, other } of questions) {
      const query = `${word.replaceAll("-", hyphen)} ${other}`.toLowerCase();
      const found = await callTool(searchBookmarksTool, { query, limit: 1 }, context);
      if ((found as { results: { url: string }[] }).results[0]?.url === url) first++;
    }
    return 100 * first / questions.length;
  };
  const hyphenated = await percentFirst("-"), joined = await percentFirst("");
  return {
    name: `${questions.length} real hyphenated titles: top-1 lost by typing them joined`,
    value: hyphenated - joined,
    unit: " points",
    atMost: 5,
    detail: `${hyphenated}% with the hyphen, ${joined}% joined`,
  };
}

function readLinks(path: string): { title: string; url: string }[] {
  return gunzipSync(Deno.readFileSync(path)).toString().trim().split("\n")
    .map((line) => JSON.parse(line)).map(({ title, url }) => ({ title: title ?? "", url }));
}
