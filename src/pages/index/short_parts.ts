/**
 * A sign such as `%` is in no word, and `ai` is in too many to look each one up. So the index also
 * lists, for each text, the ASCII characters and the pairs of them that occur in it.
 */

const ASCII = 128;

/** Whether the list alone tells if a text holds this. */
export function isShortPart(folded: string): boolean {
  return /^[!-~]{1,2}$/.test(folded);
}

/** The short parts of a text as numbers, with spaces between them. A space is in none. */
export function shortPartsOf(folded: string): string {
  const seen = new Uint8Array(ASCII * ASCII);
  const parts: number[] = [];
  const note = (part: number): void => {
    if (!seen[part]) parts.push(part);
    seen[part] = 1;
  };
  for (let at = 0, previous = 0; at < folded.length; at++) {
    const code = folded.charCodeAt(at);
    const counts = code > 0x20 && code < ASCII;
    if (counts) note(code);
    if (counts && previous) note(previous * ASCII + code);
    previous = counts ? code : 0;
  }
  return parts.join(" ");
}
