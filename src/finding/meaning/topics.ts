/** Groups bookmarks by meaning, and names each group by the words that set its titles apart. */
import type { Database } from "../../base/storage/sqlite.ts";
import { fold } from "../../base/text/fold.ts";
import { compareText } from "../../base/text/strings.ts";
import { isFunctionWord } from "../../library/search/clauses.ts";
import { columnOf, type Filters, Scope } from "../../library/search/scope.ts";
import { wordsIn } from "../../pages/search/word_rule.ts";
import type { ModelWorker } from "./model_worker.ts";
import { nearest, pointsIn } from "./nearest.ts";
import type { Point, Space } from "./space.ts";
import { meanOf } from "./vectors.ts";

const WORDS_IN_NAME = 3;
const EXAMPLES = 3;

export interface Topic {
  name: string;
  bookmarks: number;
  /** The most typical ones. `like` with one of their URLs lists more. */
  examples: { title: string; url: string }[];
}

export type Member = Point & { title: string; url: string };

export function membersOf(library: Database, space: Space, filters: Filters): Member[] {
  const points = pointsIn(space, new Scope(library, filters));
  const rows = points.map(({ row }) => row);
  return columnOf<[string, string]>(library, "json_array(title, url)", rows)
    .map(([title, url], at) => ({ ...points[at]!, title, url }));
}

/** At most `most` topics, largest first. Every member is in one. */
export async function topicsOf(
  worker: ModelWorker,
  members: Member[],
  most: number,
): Promise<Topic[]> {
  if (members.length === 0) return [];
  const count = Math.min(most, Math.ceil(Math.sqrt(members.length / 2)));
  const numbers = await worker.group(members.map(({ vector }) => vector), count);
  const groups = [...Map.groupBy(members, (_, at) => numbers[at]).values()];
  const words = groups.map(countWords), overall = new Map<string, number>();
  for (const [word, titles] of words.values().flatMap((counts) => counts)) {
    overall.set(word, (overall.get(word) ?? 0) + titles);
  }
  return groups.map((group, at) => {
    const examples = typicalOf(group);
    const name = nameOf(words[at]!, overall) || examples[0]!.title || examples[0]!.url;
    return { name, bookmarks: group.length, examples };
  }).sort((a, b) => b.bookmarks - a.bookmarks || compareText(a.name, b.name));
}

/** In how many titles each word stands. */
function countWords(group: Member[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const word of group.flatMap(({ title }) => [...new Set(wordsIn(fold(title)))])) {
    const isTelling = word.length > 1 && /\p{L}/u.test(word) && !isFunctionWord(word);
    if (isTelling) counts.set(word, (counts.get(word) ?? 0) + 1);
  }
  return counts;
}

/** A word counts by how often the group has it, times the group's share of all its uses. */
function nameOf(counts: Map<string, number>, overall: Map<string, number>): string {
  const ranked = [...counts].filter(([, titles]) => titles > 1)
    .map(([word, titles]) => ({ word, worth: titles * titles / overall.get(word)! }))
    .sort((a, b) => b.worth - a.worth || compareText(a.word, b.word));
  const chosen: string[] = [];
  for (const { word } of ranked) {
    const isPlural = (other: string): boolean => other === `${word}s` || word === `${other}s`;
    if (chosen.length < WORDS_IN_NAME && !chosen.some(isPlural)) chosen.push(word);
  }
  return chosen.join(", ");
}

function typicalOf(group: Member[]): Topic["examples"] {
  const centre = meanOf(group.map(({ vector }) => vector)), seen = new Set<string>();
  return nearest(group, { vector: centre, least: -Infinity }).values()
    .map(({ point: { title, url } }) => ({ title, url }))
    .filter(({ title, url }) => !seen.has(title || url) && seen.add(title || url))
    .take(EXAMPLES).toArray();
}
