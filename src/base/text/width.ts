import { eastAsianWidth } from "get-east-asian-width";

const ZERO_WIDTH = /[\p{Mn}\p{Me}\p{Cf}]/u;

/** How many columns text takes in a terminal: two for CJK and emoji, none for accents. */
export function displayWidth(text: string): number {
  let width = 0;
  for (const character of text) {
    const code = character.codePointAt(0)!;
    width += code < 0x300 ? 1 : ZERO_WIDTH.test(character) ? 0 : eastAsianWidth(code);
  }
  return width;
}

/** Cuts text to `columns`, ending in an ellipsis if any was cut. */
export function clipToWidth(text: string, columns: number): string {
  if (displayWidth(text) <= columns) return text;
  let kept = "", width = 1;
  for (const character of text) {
    if ((width += displayWidth(character)) > columns) break;
    kept += character;
  }
  return `${kept}…`;
}
