import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { SAMPLES } from "../../tests/support/program.ts";

export const PAGES_FOLDER = join(SAMPLES, "pages");

export type Language = "english" | "chinese";

/** A real page, and the text that its data set's authors marked as its content. */
export interface Sample {
  language: Language;
  url: string;
  type: string;
  html: string;
  text: string;
}

export function readSamples(language: Language): Sample[] {
  const lines = gunzipSync(Deno.readFileSync(join(PAGES_FOLDER, `${language}.jsonl.gz`)));
  return lines.toString().trim().split("\n").map((line) => ({ ...JSON.parse(line), language }));
}
