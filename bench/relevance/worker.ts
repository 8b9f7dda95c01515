/** Invents a library and measures it on a thread of its own. */
import { inventCorpus } from "../corpus.ts";
import { bookmarkHtml } from "../corpus/files.ts";
import { evaluate } from "./evaluate.ts";

export interface Trial {
  bookmarks: number;
  language: "en" | "zh" | "mixed";
  seed: number;
  directory: string;
}

addEventListener("message", async (event) => {
  const { bookmarks, language, seed, directory } = (event as MessageEvent<Trial>).data;
  const file = `${directory}.html`;
  Deno.writeTextFileSync(file, bookmarkHtml(inventCorpus(bookmarks, { seed, language })));
  (self as unknown as Worker).postMessage(await evaluate(file, directory, seed));
  close();
});
