import type { Random } from "../../tests/support/random.ts";
import { type Lexicon, zipf } from "./lexicon.ts";

/** From 2,000 characters up to the 12,000 that a read asks for by default. */
function readLength(random: Random): number {
  return random.integer(2000, 12_000);
}

/** Log-normal like the sample collections' pages: a median of 6,100 characters and a mean of 9,200. */
export function realLength(random: Random): number {
  const normal = Math.sqrt(-2 * Math.log(1 - random.next())) *
    Math.cos(2 * Math.PI * random.next());
  return 6100 * Math.exp(0.9 * normal);
}

/** A fifth are Chinese. */
export function inventPage(
  random: Random,
  { english, chinese }: Lexicon,
  lengthOf = readLength,
): string {
  const [words, space, stop] = random.chance(0.2) ? [chinese, "", "。\n"] : [english, " ", ".\n"];
  const length = lengthOf(random);
  let page = "";
  while (page.length < length) {
    page += Array.from({ length: 15 }, () => zipf(random, words)).join(space) + stop;
  }
  return page;
}
