/** The forms of a word. Its letters tell English from Russian; German must be asked for. */
import { stemmer as germanStem } from "@orama/stemmers/german";
import { stemmer as russianStem } from "@orama/stemmers/russian";
import { stem as englishStem } from "porter2";
import { variantsOf } from "./variants.ts";

const ARABIC_ARTICLE = "ال";
/** An e that may stand for the dots of an umlaut. That of `quest`, `value` or `statues` does not. */
const UMLAUT_E = /(?<=[ao]|[^q]u)e(?![sd]?$)/g;
const SHORTEST_WITH_UMLAUT_E = 6;

/** What every form of a folded word starts with, if it can have forms. */
export function rootOf(word: string, language?: "german"): string | undefined {
  if (!/^(?:[a-z]{3,60}|[а-я]{3,60})$/.test(word)) return undefined;
  // A stem may end in a letter that some forms lack: `make` and `making`, `studi` and `study`.
  const root = stemOf(word, language).replace(/(?<=..)[eisy]$/, "");
  return root.length < 2 ? undefined : root;
}

/** Tells the other forms of a word, such as `parse` and `parsed` for `parsing`. */
export function formTest(word: string, language?: "german"): (term: string) => boolean {
  const wanted = stemOf(word, language), others = unstemmedForms(word);
  return (term) =>
    term !== word &&
    (stemOf(term, language) === wanted || isPlural(term, word) || isPlural(word, term) ||
      others.includes(term));
}

/**
 * The forms that no stemmer gives: an Arabic word with or without its article, and the folded
 * `München` for `muenchen`.
 */
export function unstemmedForms(word: string): string[] {
  if (/^[\u0620-\u06ff]{3,60}$/.test(word)) {
    const hasArticle = word.startsWith(ARABIC_ARTICLE) && word.length > 4;
    return variantsOf(hasArticle ? word.slice(ARABIC_ARTICLE.length) : ARABIC_ARTICLE + word);
  }
  const plain = word.length < SHORTEST_WITH_UMLAUT_E ? word : word.replace(UMLAUT_E, "");
  return plain === word ? [] : [plain];
}

function stemOf(word: string, language?: "german"): string {
  // Folding has made и of й, which most endings of adjectives have after a vowel.
  if (/^[а-я]/.test(word)) return russianStem(word.replace(/(?<=[аеиоуыя])и$/, "й"));
  return language === "german" ? germanStem(word) : englishStem(word);
}

/** The English stemmer takes `menus` and `gpus` for words like `bonus`. */
function isPlural(word: string, singular: string): boolean {
  return singular.length > 2 && singular.endsWith("u") && word === `${singular}s`;
}
