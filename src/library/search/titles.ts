import { isUnspaced, termsOf, titleTerm } from "./old_terms.ts";
import type { Matcher, Requirement } from "./matcher.ts";
import { rowOf } from "./postings.ts";
import { splitFields } from "./texts.ts";
import { rootOf } from "./words.ts";

/** Added to the score of a title that is the query. Scores stay far below these. */
const LEAD = { sameText: 2e6, sameWords: 1e6 };

/** What a title adds to a score, as a share of it. */
const BONUS = { everyWord: 0.5, sideBySide: 0.04 };

/** The rows whose title is the query, each with a lead that no score can close. */
export function titledExactly({ vocabulary, texts }: Matcher, query: string): Map<number, number> {
  const spaced = (text: string): string => text.trim().split(/\s+/).join(" ");
  const terms = termsOf(query).join(" ");
  const leads = new Map<number, number>();
  for (
    const row of vocabulary.exactly(titleTerm(query)).flatMap((entry) => entry.postings.map(rowOf))
  ) {
    const [title] = splitFields(texts.get(row));
    if (title && spaced(title) === spaced(query)) leads.set(row, LEAD.sameText);
    else if (terms && termsOf(title).join(" ") === terms) leads.set(row, LEAD.sameWords);
  }
  return leads;
}

/** People remember titles. BM25 adds words up one by one, so it cannot see that one has them all. */
export function titleBonus(query: string, requirements: Requirement[]): (title: string) => number {
  const spellings = requirements.filter(({ optional }) => !optional)
    .map(({ text, corrections = [] }) => [rootOf(text) ?? text, ...corrections]);
  const terms = termsOf(query);
  // A run that ends the query may go on in the title.
  const sequence = ` ${terms.join(" ")}${isUnspaced(terms.at(-1) ?? "") ? "" : " "}`;
  return (title) => {
    if (!spellings.every((spelling) => spelling.some((text) => title.includes(text)))) return 1;
    const sideBySide = terms.length > 1 && ` ${termsOf(title).join(" ")} `.includes(sequence);
    return 1 + BONUS.everyWord + (sideBySide ? BONUS.sideBySide : 0);
  };
}
