/** Words that people type for a title, but that its terms do not show. */
import { fold } from "../../base/text/fold.ts";

// The look-behinds keep a failed search from starting again at every letter of a long word.
const JOINED_BY_PUNCTUATION =
  /(?<![\p{sc=Latn}\p{sc=Cyrl}\d])[\p{sc=Latn}\p{sc=Cyrl}\d]{1,40}(?:[-‐‑'’ʼ._&][\p{sc=Latn}\p{sc=Cyrl}\d]{1,40}){1,8}/gu;
const CAMEL_CASE = /(?<![A-Za-z])[A-Za-z]{0,40}(?:[a-z][A-Z]|[A-Z]{2}[a-z]{2})[A-Za-z]{0,40}/g;
const WITH_UMLAUT = /(?<!\p{L})\p{L}{0,40}[äöü]\p{L}{0,40}/giu;

/** Folded words: `wifi` for `Wi-Fi`, `material` and `ui` for `MaterialUI`, `baeren` for `Bären`. */
export function otherSpellings(title: string): string {
  const joined = matches(title, /\S[-‐‑'’ʼ._&]\S/, JOINED_BY_PUNCTUATION)
    // Without its dots, 1.0.21 would be another number.
    .filter((words) => !/\d[^\p{L}\d]\d/u.test(words))
    .map((words) => words.replace(/[^\p{L}\d]|ʼ/gu, ""));
  const apart = matches(title, /[A-Za-z][A-Z]/, CAMEL_CASE)
    .flatMap((word) => word.split(/(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})/));
  return fold([...joined, ...apart, ...umlautsSpelledOut(title)].join(" "));
}

/** The words of a text that have an umlaut, folded, with `ae`, `oe` and `ue` in its place. */
export function umlautsSpelledOut(text: string): string[] {
  if (!/[äöüÄÖÜ\u0308]/.test(text)) return [];
  return (text.normalize().match(WITH_UMLAUT) ?? [])
    .map((word) => fold(word.replace(/[äöü]/gi, "$&e")));
}

/** Most titles fail the quick `hint`, which spares an import the slower pattern. */
function matches(text: string, hint: RegExp, pattern: RegExp): string[] {
  return hint.test(text) && text.match(pattern) || [];
}
