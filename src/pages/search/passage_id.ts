/**
 * A passage's ID is the start of its text's hash and its span in characters, such as
 * `3fa9c2d1e0:4120-5033`. It owes nothing to the index, so it holds for as long as the text is kept.
 */
import { characterCount, sliceCharacters } from "../../base/text/strings.ts";
import type { LoadedText } from "../index/lookup.ts";

const HASH_DIGITS = 10;
const PASSAGE_ID = new RegExp(`^([0-9a-f]{${HASH_DIGITS}}):(\\d{1,9})-(\\d{1,9})$`);

type HashedText = Pick<LoadedText, "sha256" | "body">;

/** In UTF-16 units, like the span of a quote. */
export interface Span {
  start: number;
  end: number;
}

export function passageId({ sha256, body }: HashedText, { start, end }: Span): string {
  const [from, to] = [start, end].map((position) => characterCount(body.slice(0, position)));
  return `${sha256.slice(0, HASH_DIGITS)}:${from}-${to}`;
}

/** The characters that an ID names, if it is an ID of the text with this hash. */
export function charactersNamed(sha256: string, id: string): [number, number] | undefined {
  const [, hash, from, to] = PASSAGE_ID.exec(id) ?? [];
  return hash && sha256.startsWith(hash) ? [Number(from), Number(to)] : undefined;
}

/** The span that an ID names in this text, or `undefined` if it is no ID of this text. */
export function spanIn({ sha256, body }: HashedText, id: string): Span | undefined {
  const [from, to] = charactersNamed(sha256, id) ?? [0, 0];
  if (from >= to || to > characterCount(body)) return undefined;
  const unitsBefore = (characters: number): number => sliceCharacters(body, 0, characters).length;
  return { start: unitsBefore(from), end: unitsBefore(to) };
}
