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

/** What a word adds to the score in each case, as a multiple of its rarity. */
const WORTH = {
  inField: 0.5,
  /** A text mostly repeats its title, so a word that is in both earns little more. */
  repeatedInText: 0.25,
  /** A long page has any three words somewhere. Those that stand together were said together. */
  allInPassage: 1,
  /** People remember titles, so two words of one outweigh three in a text. */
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
  // One word out of several is no sign that a title was remembered, so the first does not count.
  const share = places.length > 1 ? (titleWords - 1) / (places.length - 1) : 1;
  // People often get one word wrong, but a title that lacks more is soon no match at all.
  const lacksSeveral = titleWords < places.length - 1;
  return score + WORTH.allInTitle * titleWeight * (lacksSeveral ? share ** 2 : share);
}

/** What the best passage adds to the score, for a query of this many words. */
export function passageBonus({ weight, words }: BestPassage, wordsSought: number): number {
  return WORTH.allInPassage * weight * (words / wordsSought) ** 2;
}
