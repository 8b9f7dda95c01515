/** A word, or the code point of a character that stands by itself, as Chinese ones and signs do. */
export type Token = string | number;

const SPACE = 0x20;

// With a token twice as wide as a space, the distance of two tokens tells what is between them:
// nothing, a space, or more. So spaces need not be stored.
const TOKEN_WIDTH = 2;
const SPACE_WIDTH = 1;

export function isWord(token: Token): token is string {
  return typeof token === "string";
}

/**
 * Visits the tokens of a text that has single spaces only. Gives a position past its end, too far
 * for a phrase to reach into the next text.
 *
 * @example
 * eachToken("c++ 风筝", 0, visit); // c at 0, + at 2, + at 4, 风 at 7, 筝 at 9
 */
export function eachToken(
  text: string,
  start: number,
  visit: (token: Token, position: number) => void,
): number {
  let position = start;
  for (let at = 0; at < text.length;) {
    const code = text.codePointAt(at)!;
    if (isWordCharacter(code)) {
      const first = at++;
      while (at < text.length && isWordCharacter(text.charCodeAt(at))) at++;
      visit(text.slice(first, at), position);
    } else {
      at += code > 0xffff ? 2 : 1;
      if (code !== SPACE) visit(code, position);
    }
    position += code === SPACE ? SPACE_WIDTH : TOKEN_WIDTH;
  }
  return position + TOKEN_WIDTH;
}

/** a–z, 0–9, and the alphabets from Greek to Arabic. The choice affects speed, never what is found. */
export function isWordCharacter(code: number): boolean {
  return code >= 0x61 && code <= 0x7a || code >= 0x30 && code <= 0x39 ||
    code >= 0x370 && code <= 0x6ff;
}
