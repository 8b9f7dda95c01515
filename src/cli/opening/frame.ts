/** Draws the picker: the words, a line for each choice, and the selected one as `find` shows it. */
import { plural } from "../../base/text/strings.ts";
import { clipToWidth, displayWidth } from "../../base/text/width.ts";
import type { Finder } from "../../library/search/highlight.ts";
import type { FoundRow } from "../../finding/find/find.ts";
import { hostOf } from "../../library/sources/addresses.ts";
import { fitLine, heightOf, indent, lines, type Style, widthOf } from "../terminal/style.ts";
import { printable } from "../terminal/terminal.ts";
import { finderOf, markedLine, pageParts } from "../views/library/found.ts";
import type { Choices } from "./choices.ts";

const PROMPT = "› ";
const KEYS = "↑↓ move · Enter opens · Ctrl-O opens and stays · Esc leaves";
/** The words, the two rules and the line of keys. */
const FIXED_LINES = 4;
const FEWEST_CHOICES = 3;
const HOST_COLUMNS = 28;

/** A terminal that knows these shows a frame only when it is whole, so nothing flickers. */
const FRAME_START = "\x1b[?2026h\x1b[H";
export const FRAME_END = "\x1b[?2026l";
const CLEAR_REST = "\x1b[K", CLEAR_BELOW = "\x1b[J";

export function frameOf(
  choices: Choices,
  line: { text: string; cursor: number },
  base: Style,
  size: { columns: number; rows: number },
): string {
  const columns = size.columns || 80, rows = size.rows || 24;
  const style = { ...base, columns: columns - 1 };
  const find = finderOf(choices.found, choices.words);
  const room = Math.max(1, rows - FIXED_LINES);
  const details = detailLines(choices, find, { ...base, columns }, room - FEWEST_CHOICES);
  // The details have a usual height, so that the list does not jump as the selection moves.
  const detailHeight = Math.max(Math.floor(room / 3), heightOf({ columns }, details.join("\n")));
  const { shown, column } = typedLine(line, style);
  const body = [
    style.cyan(PROMPT) + shown,
    rule(style, summaryOf(choices)),
    ...choiceLines(choices, find, style, Math.max(1, room - detailHeight)),
    rule(style, ""),
  ];
  const notice = fitLine(style, printable(choices.notice));
  return [
    FRAME_START,
    body.slice(0, rows - 1).map((text) => text + CLEAR_REST).join("\r\n"),
    CLEAR_BELOW,
    ...details.map((text) => `\r\n${text}`),
    `\x1b[${rows};1H${style.yellow(notice) || style.dim(fitLine(style, KEYS))}`,
    `\x1b[1;${column}H`,
    FRAME_END,
  ].join("");
}

/** Words that are wider than the screen lose their start, so that the cursor stays in view. */
function typedLine(
  { text, cursor }: { text: string; cursor: number },
  { columns }: Style,
): { shown: string; column: number } {
  const clean = (part: string): string => printable(part).replace(/\s/g, " ");
  const room = columns - PROMPT.length;
  const before = [...clean(text.slice(0, cursor))].slice(-room);
  while (displayWidth(before.join("")) >= room) before.shift();
  return {
    shown: clipToWidth(before.join("") + clean(text.slice(cursor)), room),
    column: PROMPT.length + displayWidth(before.join("")) + 1,
  };
}

function summaryOf({ found, words }: Choices): string {
  const { total, results, corrections = [], full_matches } = found;
  if (total === 0) return "no bookmark matches";
  const tried = corrections.flatMap(({ tried }) => tried).join(", ");
  const hasText = results.some(({ match }) => match);
  return [
    plural(full_matches ?? total, "bookmark"),
    !words && "type to search",
    full_matches && `${total - full_matches} more ${hasText ? "by their text" : "come close"}`,
    results.every(({ missing_terms }) => missing_terms) && "none has all of that",
    tried && `tried ${tried}`,
  ].filter(Boolean).join(" · ");
}

function rule(style: Style, label: string): string {
  const start = label && `── ${fitLine(style, label, 4)} `;
  return style.dim(start + "─".repeat(Math.max(0, style.columns - displayWidth(start))));
}

/** Exactly `height` lines, with the selected choice near the middle once the list scrolls. */
function choiceLines(choices: Choices, find: Finder, style: Style, height: number): string[] {
  const { pages, selected } = choices;
  const top = Math.max(0, Math.min(selected - Math.floor(height / 2), pages.length - height));
  return Array.from({ length: height }, (_empty, at) => {
    const row = pages[top + at]?.[0];
    return row ? choiceLine(row, top + at === selected, find, style) : "";
  });
}

function choiceLine(row: FoundRow, isSelected: boolean, find: Finder, style: Style): string {
  const hasRoom = style.columns >= 2 * HOST_COLUMNS;
  const host = hasRoom ? clipToWidth(hostOf(row.url).replace(/^www\./, ""), HOST_COLUMNS) : "";
  const paint = isSelected ? style.bold : row.missing_terms ? style.dim : String;
  const title = markedLine(row.title ?? row.url, find, style, displayWidth(host) + 4, paint);
  const gap = " ".repeat(Math.max(0, style.columns - 2 - widthOf(title) - displayWidth(host)));
  return `${isSelected ? style.cyan("▌") : " "} ${title}${gap}${style.dim(host)}`;
}

/** The lines about the selected page, as many as fit in `height`. */
function detailLines(choices: Choices, find: Finder, style: Style, height: number): string[] {
  const page = choices.pages[choices.selected];
  if (!page) return [];
  const { heading, details } = pageParts(page, find, style);
  const all = indent(lines(heading, details)).split("\n");
  return all.filter((_line, at) => heightOf(style, all.slice(0, at + 1).join("\n")) <= height);
}
