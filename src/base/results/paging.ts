import { characterCount, sliceCharacters } from "../text/strings.ts";

export interface PageRequest {
  offset: number;
  limit: number;
}

export interface Page<Row> {
  rows: Row[];
  total: number;
  next_offset: number | null;
}

export interface TextPage {
  text: string;
  total_characters: number;
  next_offset: number | null;
}

const encoder = new TextEncoder();

/** The size of a value as compact JSON. */
export function jsonBytes(value: unknown): number {
  return encoder.encode(JSON.stringify(value)).length;
}

/** The page made of rows that were already cut out of `total` at `offset`. */
export function pageAt<Row>(rows: Row[], offset: number, total: number): Page<Row> {
  const end = offset + rows.length;
  return { rows, total, next_offset: end < total ? end : null };
}

/** One page of a whole list. */
export function pageOf<Row>(all: Row[], { offset, limit }: PageRequest): Page<Row> {
  return pageAt(all.slice(offset, offset + limit), offset, all.length);
}

/** Several lists read end to end, without their first `offset` rows. */
export function listsFrom<Lists extends Partial<Record<keyof Lists, object[]>>>(
  lists: Lists,
  offset: number,
): Lists {
  let skipped = 0;
  return Object.fromEntries(
    Object.entries(lists as Record<string, object[]>).map(([name, rows]) => {
      const rest = rows.slice(Math.max(0, offset - skipped));
      skipped += rows.length;
      return [name, rest];
    }),
  ) as Lists;
}

/** One page of a text, counted in characters. */
export function pageOfText(whole: string, request: PageRequest): TextPage {
  const { offset, limit } = request;
  const text = sliceCharacters(whole, offset, offset + limit);
  const end = offset + characterCount(text);
  const total = characterCount(whole);
  return { text, total_characters: total, next_offset: end < total ? end : null };
}
