import type { Random } from "../../tests/support/random.ts";
import { type Lexicon, zipf } from "./lexicon.ts";

/** From 2,000 characters up to the 12,000 that a read asks for by default. A fifth are Chinese. */
export function inventPage(random: Random, { english, chinese }: Lexicon): string {
  const [words, space, stop] = random.chance(0.2) ? [chinese, "", "。\n"] : [english, " ", ".\n"];
  const length = random.integer(2000, 12_000);
  let page = "";
  while (page.length < length) {
    page += Array.from({ length: 15 }, () => zipf(random, words)).join(space) + stop;
  }
  return page;
}
