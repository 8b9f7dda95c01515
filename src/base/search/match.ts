/** Builds FTS5 MATCH expressions. Every term is quoted, so no text can be read as an operator. */
import { isLoneCharacter } from "../text/terms.ts";

declare const IS_MATCH: unique symbol;

/** An expression to bind to `MATCH ?`. Only the functions of this module make one. */
export type Match = string & { readonly [IS_MATCH]: true };

/** An empty phrase would not do: FTS5 leaves it out of some expressions. No term is a lone `#`. */
export const NOTHING = '"#"' as Match;

export function exactly(term: string): Match {
  return `"${term.replaceAll('"', '""').replaceAll("\0", " ")}"` as Match;
}

export function startingWith(start: string): Match {
  return `${exactly(start)}*` as Match;
}

/**
 * The terms of a text, side by side and in order. A run of unspaced characters is also found inside
 * a longer run. With `openEnd`, the last word may be the start of a longer one.
 */
export function sequence(terms: string[], { openEnd = false } = {}): Match {
  const parts = terms.flatMap((term, at) => {
    const isLast = at === terms.length - 1;
    if (!isLoneCharacter(term)) return isLast && openEnd ? startingWith(term) : exactly(term);
    // The pair before it already holds the last character of a run, and prefixes are slow.
    const isImplied = isLast && terms[at - 1] !== term && terms[at - 1]?.endsWith(term);
    return isImplied ? [] : startingWith(term);
  });
  return parts.length === 0 ? NOTHING : parts.join(" + ") as Match;
}

/** FTS5 visits every alternative for every row that matches, so keep them to some hundreds. */
export function anyOf(matches: Match[]): Match {
  return joined(matches, "OR");
}

export function allOf(matches: Match[]): Match {
  return joined(matches, "AND");
}

/** One term or sequence, as the first thing in its column. */
export function atStart(match: Match): Match {
  return `^${match}` as Match;
}

export function inColumn(column: string, match: Match): Match {
  return `(${exactly(column)}: (${match}))` as Match;
}

function joined(matches: Match[], operator: string): Match {
  return matches.length === 0 ? NOTHING : `(${matches.join(` ${operator} `)})` as Match;
}
