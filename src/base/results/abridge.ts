import { clip } from "../text/strings.ts";
import { jsonBytes } from "./paging.ts";

export interface Limits {
  /** In one string. */
  characters: number;
  /** In one list. */
  items: number;
  quoteCharacters?: number;
}

export type Abridged<Value> = Value & { truncated?: true };

const EVER_TIGHTER: Limits[] = [
  { characters: 4000, items: 100 },
  { characters: 1000, items: 40 },
  { characters: 300, items: 24 },
  { characters: 100, items: 24 },
  { characters: 100, items: 8 },
  { characters: 100, items: 1 },
];

/** The value with its long strings and lists cut, and marked `truncated` if any was. */
export function abridge<Value extends object>(value: Value, limits: Limits): Abridged<Value> {
  const text = JSON.stringify(value, (key, member) => {
    if (Array.isArray(member)) return member.slice(0, limits.items);
    if (typeof member !== "string") return member;
    return clip(member, key === "quote" && limits.quoteCharacters || limits.characters);
  });
  return text === JSON.stringify(value) ? value : { ...JSON.parse(text), truncated: true };
}

/** The value, abridged no further than it takes to fit, or at least to `characters` a string. */
export function fitValue<Value extends object>(
  value: Value,
  maxBytes: number,
  characters = Infinity,
): Abridged<Value> {
  let fitted: Abridged<Value> = value;
  for (const limits of EVER_TIGHTER) {
    if (maxBytes === Infinity || jsonBytes(fitted) <= maxBytes) break;
    fitted = abridge(value, { ...limits, characters: Math.min(characters, limits.characters) });
  }
  return fitted;
}
