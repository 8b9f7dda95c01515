/** Chinese and Japanese share their characters, so they count as one script. */
const SCRIPTS = Object.entries({
  Latin: ["Latin"],
  Han: ["Han", "Hiragana", "Katakana"],
  Hangul: ["Hangul"],
  Cyrillic: ["Cyrillic"],
  Greek: ["Greek"],
  Arabic: ["Arabic"],
  Hebrew: ["Hebrew"],
  Devanagari: ["Devanagari"],
  Thai: ["Thai"],
});

/** One group for each script, and a last one for all others. Han sets no spaces between words. */
const WORDS = new RegExp(
  SCRIPTS.map(([name, members]) => {
    const letters = members.map((member) => `\\p{sc=${member}}`).join("");
    return `([${letters}]${name === "Han" ? "{1,2}" : "+"})`;
  }).join("|") + String.raw`|(\p{L}+)`,
  "gu",
);
const SAMPLE_LENGTH = 1500;

/** The script of most words in the middle of a text, past its menus. URLs do not count. */
export function mainScriptOf(text: string): string | undefined {
  const from = Math.max(0, (text.length - SAMPLE_LENGTH) / 2);
  const sample = text.slice(from, from + SAMPLE_LENGTH).replace(/https?:\/\/[!-~]+/g, "");
  const counts = new Map<string, number>();
  for (const match of sample.matchAll(WORDS)) {
    const script = SCRIPTS[match.indexOf(match[0], 1) - 1]?.[0] ?? "other";
    counts.set(script, (counts.get(script) ?? 0) + 1);
  }
  return [...counts].sort(([, a], [, b]) => b - a)[0]?.[0];
}
