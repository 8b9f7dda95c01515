// ASCII and the common Han characters are the same in every Unicode form.
const NOT_PLAIN = /[^\0-\x7f\u4e00-\u9fff]/;

// Accents of Latin, Greek and Cyrillic, and the vowel points of Hebrew and Arabic. Marks that make
// another letter (kana voicing, Indic vowels) stay.
const ACCENTS = /[\u0300-\u036f\u0591-\u05bd\u05c1\u05c2\u064b-\u065f]|[\ufe00-\ufe0f]/g;

// Normalising sorts the marks on a letter, in quadratic time. No language puts thirty on one, so
// any beyond that are dropped. The two half-width kana signs become marks when they are normalised.
const PILE_OF_MARKS = /([\p{M}\uff9e\uff9f]{30})[\p{M}\uff9e\uff9f]+/gu;

const PLAIN_SPELLINGS: Record<string, string> = {
  "ß": "ss",
  "ς": "σ",
  "ı": "i",
  "ø": "o",
  "ł": "l",
  "đ": "d",
  "æ": "ae",
  "œ": "oe",
};
const IRREGULAR = new RegExp(`[${Object.keys(PLAIN_SPELLINGS).join("")}]`, "g");

/** Text as search compares it: without case, accents, width or Unicode form. */
export function fold(text: string): string {
  if (!NOT_PLAIN.test(text)) return /[A-Z]/.test(text) ? text.toLowerCase() : text;
  return text.toWellFormed().replace(PILE_OF_MARKS, "$1").normalize("NFKD").toLowerCase()
    .replace(ACCENTS, "").replace(IRREGULAR, (letter) => PLAIN_SPELLINGS[letter]!).normalize("NFC");
}
