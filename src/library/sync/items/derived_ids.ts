/** IDs for the items of one tree that have none, such that the same file always gives the same. */
export class DerivedIds {
  readonly #occurrences = new Map<string, number>();

  /**
   * Spells forty bits of the fingerprint of an item's folder path and URL (a folder's title) in
   * base 32. Repeats are numbered, and so are two items whose bits happen to be the same.
   */
  next(print: number): string {
    const stem = spell(print / 2 ** 32 & 0xfffff) + spell(print >>> 12);
    const occurrence = (this.#occurrences.get(stem) ?? 0) + 1;
    this.#occurrences.set(stem, occurrence);
    return occurrence === 1 ? stem : `${stem}-${occurrence}`;
  }
}

function spell(twentyBits: number): string {
  return twentyBits.toString(32).padStart(4, "0");
}
