import { Tally } from "../../base/tally.ts";

const DIGITS = new TextEncoder().encode("0123456789abcdefghijklmnopqrstuv");

/** IDs for the items of one tree that have none, such that the same file always gives the same. */
export class DerivedIds {
  readonly #occurrences = new Tally();

  /** From the fingerprint of an item's folder path and URL (a folder's title), and its repeats. */
  next(print: number): string {
    const high = print / 2 ** 32 & 0xfffff, low = print >>> 12;
    const stem = spell(high, low);
    const occurrence = this.#occurrences.add(high * 2 ** 20 + low);
    return occurrence === 1 ? stem : `${stem}-${occurrence}`;
  }
}

/** Twice twenty bits in base 32. Two stems that clash are told apart as occurrences. */
function spell(high: number, low: number): string {
  return String.fromCharCode(
    DIGITS[high >> 15]!,
    DIGITS[high >> 10 & 31]!,
    DIGITS[high >> 5 & 31]!,
    DIGITS[high & 31]!,
    DIGITS[low >> 15]!,
    DIGITS[low >> 10 & 31]!,
    DIGITS[low >> 5 & 31]!,
    DIGITS[low & 31]!,
  );
}
