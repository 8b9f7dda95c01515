/** Finds the Chinese that a word spells in pinyin, in full or by its initials. */
import { exactly } from "../../base/search/match.ts";
import { simplified } from "../../base/search/variants.ts";
import { fold } from "../../base/text/fold.ts";
import { compareText } from "../../base/text/strings.ts";
import type { BookmarkIndex } from "./bookmark_index.ts";

/** Gives the first and last place in Chinese text that some letters spell. */
export type Pinyin = (chinese: string, letters: string) => [number, number] | false;

// These are only quick tests of shape, which spare most words a reading of every Chinese title.
const SYLLABLES = /^(?:[aeo][iou]?(?:ng?)?)?(?:(?:[zcs]h|[^aeiouv])[aeiouv]{1,3}(?:ng?|r)?)*$/;
const INITIALS = /^[^aeiouv]*[aeo]?[^aeiouv]*$/;
const MOST_LETTERS = { syllables: 30, initials: 8 };
/** A word that this many bookmarks have is taken as it stands. */
const MANY_HOLDERS = { syllables: 10, initials: 1 };
const MOST_READINGS = 50;

/** Loads the table of readings, which takes milliseconds, only if a query may need it. */
export async function pinyinFor(query = ""): Promise<Pinyin | undefined> {
  if (!fold(query).match(/[a-z]+/g)?.some(shapeOf)) return undefined;
  // The package's types put `match` one level deeper than its code does.
  return ((await import("pinyin-match")).default as unknown as { match: Pinyin }).match;
}

/** The stretches of the library's titles that a word spells, the commonest first. */
export function chineseFor(bookmarks: BookmarkIndex, word: string, pinyin: Pinyin): string[] {
  const shape = shapeOf(word);
  if (!shape || bookmarks.holders(exactly(word)) >= MANY_HOLDERS[shape]) return [];
  const counts = new Map<string, number>();
  for (const [run, all] of Map.groupBy(likelyRuns(bookmarks, word, pinyin), (run) => run)) {
    const range = pinyin(simplified(run), word);
    if (!range) continue;
    const reading = run.slice(range[0], range[1] + 1);
    counts.set(reading, (counts.get(reading) ?? 0) + all.length);
  }
  return [...counts].sort(([a, ofA], [b, ofB]) => ofB - ofA || compareText(a, b))
    .slice(0, MOST_READINGS).map(([reading]) => reading);
}

/**
 * A word can only spell characters that start with its own letters. The runs of those are few and
 * short, and finding them is much quicker than reading every title.
 */
function likelyRuns(bookmarks: BookmarkIndex, word: string, pinyin: Pinyin): string[] {
  const titles = bookmarks.titlesBeyondAscii();
  const characters = chineseCharactersIn(titles);
  const simple = simplified(characters.join(""));
  const [first, ...others] = [...new Set(word)].map((letter) =>
    characters.filter((_character, at) => pinyin(simple[at]!, letter)).join("")
  );
  return titles.match(new RegExp(`[${first}][${first}${others.join("")}]{0,200}`, "g")) ?? [];
}

function chineseCharactersIn(text: string): string[] {
  const codes = new Set<number>();
  for (let at = 0; at < text.length; at++) codes.add(text.charCodeAt(at));
  return [...codes].filter((code) => code >= 0x4e00 && code <= 0x9fff)
    .map((code) => String.fromCharCode(code));
}

function shapeOf(word: string): "syllables" | "initials" | undefined {
  if (!/^[a-z]{2,}$/.test(word)) return undefined;
  if (word.length <= MOST_LETTERS.syllables && SYLLABLES.test(word)) return "syllables";
  return word.length <= MOST_LETTERS.initials && INITIALS.test(word) ? "initials" : undefined;
}
