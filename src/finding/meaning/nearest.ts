/** Which vectors are near enough to a question to be shown. */
import { isUnspaced } from "../../base/text/terms.ts";
import type { Scope } from "../../library/search/scope.ts";
import type { BookmarkPoint, Point, Space } from "./space.ts";
import { cosine, dot, lengthOf, type Vector } from "./vectors.ts";

/** With the default model, unrelated texts lie at about 0.1, and few beyond this. */
export const LEAST_SIMILARITY = 0.3;

/** A model puts whatever it cannot read in one region, close to terse titles. These mark it. */
export const GIBBERISH = [
  "qjx wvk zpf",
  "sdfg hjkl wert",
  "glarp fnord splunge",
  "mmmm kkkk",
  "鑫淼焱垚犇",
  "x7f 9qz",
];

const ABOVE_NOISE = 0.05;

export interface Question {
  vector: Vector;
  /** The similarity that an answer must exceed. */
  least: number;
}

export interface Near<Found> {
  point: Found;
  similarity: number;
}

/** An answer must be more like the query than the query is like `noise`, the mean of `GIBBERISH`. */
export function questionOf(query: string, vector: Vector, noise: Vector): Question {
  // A Chinese word or two is so short that it lies in that region too, but a dictionary knows it.
  const least = hasUnspacedWord(query) ? 0 : cosine(vector, noise) + ABOVE_NOISE;
  return { vector, least: Math.max(LEAST_SIMILARITY, least) };
}

function hasUnspacedWord(query: string): boolean {
  return [...query].some(isUnspaced) &&
    [...new Intl.Segmenter("zh", { granularity: "word" }).segment(query)]
      .some(({ segment }) => isUnspaced(segment) && [...segment].length > 1);
}

/** The points that are near enough, nearest first. */
export function nearest<Found extends Point>(points: Found[], question: Question): Near<Found>[] {
  const length = lengthOf(question.vector), near: Near<Found>[] = [];
  for (const point of points) {
    const similarity = dot(question.vector, point.vector) / length / point.length;
    if (similarity > question.least) near.push({ point, similarity });
  }
  return near.sort((a, b) => b.similarity - a.similarity);
}

export function pointsIn(space: Space, scope: Scope): BookmarkPoint[] {
  if (scope.isWholeLibrary) return space.bookmarks;
  const rows = new Set(scope.inOrder());
  return space.bookmarks.filter(({ row }) => rows.has(row));
}

/** What a row says of itself when it is listed for its meaning. */
export interface MeaningMark {
  match: "meaning";
  /** The cosine of the two vectors: 1 for the same meaning. */
  similarity: number;
}

export function markOf({ similarity }: Near<Point>): MeaningMark {
  return { match: "meaning", similarity: Math.round(similarity * 100) / 100 };
}
