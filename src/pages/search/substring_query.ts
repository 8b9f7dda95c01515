import { UserError } from "../../base/errors.ts";
import { fold } from "../../base/text/fold.ts";
import { flatten } from "../../base/text/snippet.ts";

const MAX_TERMS = 16;
const WHOLE_PHRASE = /^["“](?![^"“”]*[^ "“”]["”] )(.*)["”]$/;
// Quotes around a single word are looked for with it, as in code.
const PHRASE_OR_WORD = /["“]([^"“”]+ [^"“”]+)["”](?= |$)|[^ ]+/g;

/**
 * Text as substrings are sought in it: on one line, so that a phrase is found across a line break.
 * Folding comes first, since it can make spaces.
 */
export function searchable(text: string): string {
  return flatten(fold(text));
}

/** The folded substrings that a query asks for: its words, and its phrases in double quotes. */
export function substringsOf(query: string): string[] {
  const text = searchable(query);
  const whole = WHOLE_PHRASE.exec(text)?.[1];
  const written = whole === undefined
    ? [...text.matchAll(PHRASE_OR_WORD)].map(([word, phrase]) => phrase ?? word)
    : [whole];
  const terms = [...new Set(written.map((term) => term.trim()))].filter(Boolean);
  if (terms.length === 0) throw new UserError("query holds nothing to search for.");
  if (terms.length > MAX_TERMS) {
    throw new UserError(
      `query has ${terms.length} terms, and the limit is ${MAX_TERMS}. ` +
        "Use fewer, or wrap it in double quotes to search for it as one phrase.",
    );
  }
  return terms;
}
