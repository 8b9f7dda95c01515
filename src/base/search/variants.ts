/**
 * Characters that people type for one another. A query is widened to them and the index is not, so
 * that a literal search of the same index stays literal.
 */
import TRADITIONAL_TO_SIMPLIFIED from "opencc-js/dict/TSCharacters";

/** Heh and teh marbuta; yeh, alef maksura and Persian yeh; kaf and keheh; alef and alef wasla. */
const ARABIC_LETTERS = ["هة", "يىی", "كک", "اٱ"];
const [FIRST_HIRAGANA, LAST_HIRAGANA, TO_KATAKANA] = [0x3041, 0x3096, 0x60];
const HAS_VARIANTS = /[\u0600-\u06ff\u3041-\u9fff\u{20000}-\u{3ffff}]/u;
const MOST_MIXTURES = 32;

let alikes: Map<string, string[]> | undefined;

/**
 * Folded text as it is, followed by the same in simplified or traditional Chinese, in the other
 * kana, or with other forms of Arabic letters.
 */
export function variantsOf(folded: string): string[] {
  if (!HAS_VARIANTS.test(folded)) return [folded];
  const table = alikes ??= readAlikes();
  const choices = [...folded].map((character) => table.get(character) ?? [character]);
  const mixtures = choices.reduce((count, { length }) => count * length, 1);
  // A long text has too many mixtures, so it is only tried wholly in one way or another.
  const variants = mixtures > MOST_MIXTURES
    ? [0, 1, -1].map((way) => choices.map((alike) => alike.at(way) ?? alike[0]).join(""))
    : choices.reduce((starts, alike) => starts.flatMap((start) => alike.map((one) => start + one)));
  return [...new Set([folded, ...variants])];
}

/** Chinese in simplified characters. A rare one that would change the text's length is left. */
export function simplified(chinese: string): string {
  const table = alikes ??= readAlikes();
  return chinese.replace(/./g, (character) => {
    const simple = table.get(character)?.[0];
    return simple?.length === 1 ? simple : character;
  });
}

function readAlikes(): Map<string, string[]> {
  const groups = ARABIC_LETTERS.map((letters) => [...letters]);
  for (let code = FIRST_HIRAGANA; code <= LAST_HIRAGANA; code++) {
    groups.push([code, code + TO_KATAKANA].map((kana) => String.fromCharCode(kana)));
  }
  // The table reads "traditional simplified|…". Several characters may share a simplified one.
  const pairs = (TRADITIONAL_TO_SIMPLIFIED as string).split("|").map((pair) => pair.split(" "));
  for (const [simplified, sharing] of Map.groupBy(pairs, ([, simplified]) => simplified!)) {
    groups.push([...new Set([simplified, ...sharing.map(([traditional]) => traditional!)])]);
  }
  return new Map(groups.flatMap((group) => group.map((character) => [character, group])));
}
