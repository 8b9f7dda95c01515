import type { Language, Sample } from "./samples.ts";

const TARGET = String.raw`\((?:[^()\n]|\([^()\n]*\))*\)`;
const IMAGES_AND_TARGETS = new RegExp(String.raw`!\[[^\]]*\]${TARGET}|(?<=\])${TARGET}`, "g");

/** The F1 of an extracted text, with images and link targets left out. */
export function f1Of(extracted: string, { text, language }: Sample): number {
  const [found, right] = [unitsOf(extracted, language), unitsOf(text, language)];
  const unmatched = Map.groupBy(right, (unit) => unit);
  const shared = found.filter((unit) => unmatched.get(unit)?.pop() !== undefined).length;
  return 2 * shared / (found.length + right.length || 1);
}

/** Lower-cased words for English, and trigrams of word characters for Chinese. */
function unitsOf(markdown: string, language: Language): string[] {
  const words = markdown.replace(IMAGES_AND_TARGETS, "").toLowerCase().match(/[\p{L}\p{N}_]+/gu);
  if (language === "english") return words ?? [];
  const characters = [...words?.join("") ?? ""];
  return characters.slice(2).map((_, at) => characters.slice(at, at + 3).join(""));
}
