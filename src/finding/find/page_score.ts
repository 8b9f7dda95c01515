/** Scores a bookmark by where it has the words of a query: BM25, with more for words side by side. */
import type { BestPassage } from "../../pages/search/word_hits.ts";

/** Where one bookmark has one word. */
export interface WordPlace {
  rarity: number;
  /** `like` is a near spelling or a part of a word in the title. */
  field?: "title" | "other" | "like";
  /** From 0 towards 1, by how often the text has the word for its length. */
  inText: number;
}

/** Each is a multiple of the rarity of the words that it concerns. */
const WORTH = {
  inField: 0.5,
  /** Text mostly repeats its title, so that it says little more about a word of the fields. */
  repeatedInText: 0.25,
  /** A long page has any three words somewhere. Those that stand together were said together. */
  allInPassage: 1,
  allInTitle: 6,
};

export function scoreOf(places: WordPlace[]): number {
  let score = 0, titleWeight = 0, titleWords = 0;
  for (const { rarity, field, inText } of places) {
    score += rarity * (field ? WORTH.inField + WORTH.repeatedInText * inText : inText);
    if (field !== "title") continue;
    titleWeight += rarity;
    titleWords++;
  }
  // One word of a title is no sign that the title was remembered.
  const together = titleWords > 1 ? (titleWords - 1) / (places.length - 1) : 0;
  return score + WORTH.allInTitle * titleWeight * together ** 2;
}

/** What the best passage adds to the score, for a query of this many words. */
export function passageBonus({ weight, words }: BestPassage, wordsSought: number): number {
  return WORTH.allInPassage * weight * (words / wordsSought) ** 2;
}
