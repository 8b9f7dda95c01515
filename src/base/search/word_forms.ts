import { stem } from "porter2";

/** What every English form of a word starts with, if it can have forms. */
export function rootOf(word: string): string | undefined {
  if (!/^[a-z]{3,}$/.test(word)) return undefined;
  // A stem may end in a letter that some forms lack: `make` and `making`, `studi` and `study`.
  const root = stem(word).replace(/(?<=..)[eisy]$/, "");
  return root.length < 2 ? undefined : root;
}

/** Tells the other forms of a word, such as `parse` and `parsed` for `parsing`. */
export function formTest(word: string): (term: string) => boolean {
  const wanted = stem(word);
  return (term) =>
    term !== word && (stem(term) === wanted || isPlural(term, word) || isPlural(word, term));
}

/** The stemmer takes `menus` and `gpus` for words like `bonus`. */
function isPlural(word: string, singular: string): boolean {
  return singular.length > 2 && singular.endsWith("u") && word === `${singular}s`;
}
