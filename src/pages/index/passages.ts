/** Divides a text into passages: the unit that is indexed, matched, shown and cited. */
import { clip } from "../../base/text/strings.ts";

/** A stretch of a text, in UTF-16 units, without the white space around it. */
export interface Passage {
  start: number;
  end: number;
  /** The nearest Markdown heading above it, or at its start. */
  heading: string | null;
}

/** The index numbers a text's passages within this many bits. */
export const PASSAGE_BITS = 16;

const SHORTEST_CUT = 500;
const LONGEST = 1200;
const LONGEST_HEADING = 200;

// Where a passage may end, best first. None of these lies inside a word or a run of CJK.
const ANY_BREAK = /[\s,，、；。！？]/g;
// A paragraph that ends in a colon or a question mark belongs with the list or answer after it.
const AFTER_CLOSED_PARAGRAPH = /\n(?<![:：?？]\s*)[^\S\n]*\n/g;
const BREAKS = [AFTER_CLOSED_PARAGRAPH, /\n[^\S\n]*\n/g, /[.!?]\s|[。！？]/g, /\n/g, ANY_BREAK];

const HEADING_OR_FENCE = /^ {0,3}(?:#{1,6}[ \t]+(?<heading>.*)|(?<fence>`{3,}|~{3,})[^`\n]*$)/gm;

/**
 * A heading starts a passage, and a long section is cut at paragraphs or sentences. Every word of
 * the text lies whole in exactly one passage.
 */
export function passagesOf(text: string): Passage[] {
  const passages: Passage[] = [];
  for (const { start, end, heading } of sectionsOf(text)) {
    for (let from = start; from < end;) {
      const stretch = text.slice(from, from + lengthOfFirstPassage(text.slice(from, end)));
      const first = from + stretch.length - stretch.trimStart().length;
      const last = from + stretch.trimEnd().length;
      if (first < last) passages.push({ start: first, end: last, heading });
      from += stretch.length;
    }
  }
  const surplus = passages.splice(2 ** PASSAGE_BITS).at(-1);
  if (surplus) passages.at(-1)!.end = surplus.end;
  return passages;
}

function sectionsOf(text: string): Passage[] {
  const sections: Passage[] = [{ start: 0, end: text.length, heading: null }];
  let openFence: string | undefined, bodyStart = 0;
  for (const { 0: line, index, groups } of text.matchAll(HEADING_OR_FENCE)) {
    const { heading, fence } = groups!;
    // In a code block, a line that starts with # is a comment.
    if (openFence) openFence = fence?.startsWith(openFence) ? undefined : openFence;
    else if (fence) openFence = fence;
    else {
      const current = sections.at(-1)!;
      // A heading with nothing under it joins the next one.
      if (text.slice(bodyStart, index).trim() === "") current.heading = plainHeading(heading!);
      else {
        current.end = index;
        sections.push({ start: index, end: text.length, heading: plainHeading(heading!) });
      }
      bodyStart = index + line.length;
    }
  }
  return sections;
}

function plainHeading(markdown: string): string | null {
  const plain = markdown.slice(0, 5 * LONGEST_HEADING)
    .replace(/!?\[([^[\]]*)\]\([^()]*\)/g, "$1").replace(/\*\*|`| #+\s*$/g, "").trim();
  return clip(plain.toWellFormed(), LONGEST_HEADING) || null;
}

function lengthOfFirstPassage(section: string): number {
  if (section.length <= LONGEST) return section.length;
  // The cut leaves enough for the next passage, so that a section does not end in a scrap.
  const window = section.slice(SHORTEST_CUT, Math.min(LONGEST, section.length - SHORTEST_CUT / 2));
  for (const pattern of BREAKS) {
    const last = [...window.matchAll(pattern)].at(-1);
    if (last) return SHORTEST_CUT + last.index + last[0].length;
  }
  const next = section.slice(SHORTEST_CUT).search(ANY_BREAK);
  return next < 0 ? section.length : SHORTEST_CUT + next + 1;
}
