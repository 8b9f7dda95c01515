// "e" or "ai" is part of thousands of words, too many to look up one by one. So each text also
// gets one token for every ASCII letter or digit, and every pair of them, that occurs in it.
import { isWordCharacter, type Token } from "./tokens.ts";

const ASCII = 128;

/** The token that stands for a whole term, if that is one or two ASCII letters or digits. */
export function shortPartOf(term: string): Token | undefined {
  if (!/^[a-z\d]{1,2}$/.test(term)) return undefined;
  return tokenOf(term.charCodeAt(0) * ASCII + (term.charCodeAt(1) || 0));
}

export function shortPartsIn(text: string): Token[] {
  const seen = new Uint8Array(ASCII * ASCII);
  const tokens: Token[] = [];
  const note = (part: number): void => {
    if (!seen[part]) tokens.push(tokenOf(part));
    seen[part] = 1;
  };
  for (let at = 0, previous = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    const counts = code < ASCII && isWordCharacter(code);
    if (counts) note(code * ASCII);
    if (counts && previous) note(previous * ASCII + code);
    previous = counts ? code : 0;
  }
  return tokens;
}

/** Negative, so that it is no code point. */
function tokenOf(part: number): Token {
  return -part;
}
