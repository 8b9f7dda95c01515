import type { Database } from "../../base/storage/sqlite.ts";
import { similarityKey } from "../sources/addresses.ts";
import { inAll, totalScore } from "./hits.ts";
import { type Leniency, Matcher, type Requirement } from "./matcher.ts";
import { type Clause, parseQuery } from "./query.ts";
import { foldField, splitFields } from "./texts.ts";
import { titleBonus, titledExactly } from "./titles.ts";

export interface Correction {
  typed: string;
  tried: string[];
}

export interface Ranking {
  total: number;
  corrections: Correction[];
  /** The first `count` rows, best first. A longer list starts with the shorter one. */
  best(count: number): number[];
  missingTerms(row: number): string[];
}

/** Each requirement costs a pass over the library. Words beyond these are left out. */
const MOST_REQUIREMENTS = 64;
/** The best pages are ordered again with their text at hand, and their repeats put after them. */
const PAGES_READ = 40;
const MOST_ROWS_READ = 2000;
const BAND = 0.9;

/** Ranks the bookmarks for a query. `inScope` picks the rows that may appear. */
export function rank(
  index: Database,
  query: string,
  inScope: (rows: number[]) => number[],
): Ranking {
  const matcher = new Matcher(index);
  const titled = titledExactly(matcher, foldField(query));
  const first = new Set(inScope([...titled.keys()]));
  const { requirements, rows } = findMatches(matcher, parseQuery(query), inScope, first.size > 0);
  const hits = requirements.map((requirement) => requirement.hits);
  const others = first.size === 0 ? rows : rows.filter((row) => !first.has(row));
  const score = (row: number): number =>
    totalScore(hits, row) + (first.has(row) ? titled.get(row)! : 0);
  return {
    total: first.size + others.length,
    corrections: requirements.flatMap(({ text, corrections = [] }) =>
      corrections.length > 0 ? [{ typed: text, tried: corrections }] : []
    ),
    best(count) {
      const bonus = titleBonus(foldField(query), requirements);
      const ordered = bestFirst([...first].concat(others), score);
      const top = reorderTop(matcher, ordered, (row, title) => score(row) * bonus(title));
      return [...top, ...ordered.take(Math.max(0, count - top.length))].slice(0, count);
    },
    missingTerms: (row) => first.has(row) ? [] : missingTerms(requirements, row),
  };
}

/** Those with everything asked for; else those with it loosely; else those with some of it. */
function findMatches(
  matcher: Matcher,
  clauses: Clause[],
  inScope: (rows: number[]) => number[],
  answered: boolean,
): { requirements: Requirement[]; rows: number[] } {
  const attempt = (leniency: Leniency): { requirements: Requirement[]; rows: number[] } => {
    const requirements = clauses.values().flatMap((clause) => matcher.match(clause, leniency))
      .take(MOST_REQUIREMENTS).toArray();
    const needed = requirements.filter(({ optional }) => !optional);
    return { requirements, rows: inScope(inAll(needed.map(({ hits }) => hits))) };
  };
  const strict = attempt("strict");
  if (strict.rows.length > 0 || answered) return strict;
  const loose = attempt("loose");
  if (loose.rows.length > 0) return loose;
  const loosest = clauses.some(({ kind }) => kind === "word") ? attempt("loosest") : loose;
  if (loosest.rows.length > 0) return loosest;
  const partial = matcher.noHits();
  for (const { hits } of loose.requirements) for (const row of hits.rows) partial.offer(row, 1);
  return { ...loose, rows: inScope(partial.rows) };
}

/** Sorts only as far as it is read, one narrow band of scores at a time. Equal ones go by row. */
function* bestFirst(rows: number[], score: (row: number) => number): Generator<number> {
  const scores = rows.map(score);
  for (let ceiling = Infinity, left = rows.length; left > 0;) {
    let best = 0;
    for (const value of scores) if (value < ceiling && value > best) best = value;
    const floor = best * BAND;
    const band: number[] = [];
    scores.forEach((value, at) => value >= floor && value < ceiling && band.push(at));
    yield* band.sort((a, b) => scores[b]! - scores[a]! || rows[a]! - rows[b]!).map((at) =>
      rows[at]!
    );
    left -= band.length;
    ceiling = floor;
  }
}

function reorderTop(
  { texts }: Matcher,
  ordered: Iterator<number>,
  score: (row: number, title: string) => number,
): number[] {
  const pages = new Set<string>();
  const firsts: { row: number; score: number }[] = [];
  const repeats: number[] = [];
  while (pages.size < PAGES_READ && repeats.length < MOST_ROWS_READ) {
    const { done, value: row } = ordered.next();
    if (done) break;
    const [title, url] = splitFields(texts.get(row));
    const page = similarityKey(url);
    if (pages.has(page)) repeats.push(row);
    else {
      firsts.push({ row, score: score(row, title) });
      pages.add(page);
    }
  }
  return [...firsts.sort((a, b) => b.score - a.score).map(({ row }) => row), ...repeats];
}

function missingTerms(requirements: Requirement[], row: number): string[] {
  const missing: string[] = [];
  let lastWasMissing = false;
  for (const { text, hits, continues, optional } of requirements) {
    const lacks = !optional && hits.score(row) === 0;
    if (lacks) missing.push(continues && lastWasMissing ? missing.pop() + text : text);
    lastWasMissing = lacks;
  }
  return missing;
}
