/** IDs for the items of one tree that have none, such that the same file always gives the same. */
export class DerivedIds {
  readonly #occurrences = new Map<string, number>();

  /**
   * The ID is forty bits of the fingerprint of an item's folder path and its URL, or a folder's
   * title. Repeats are numbered, and so are two items whose bits happen to be the same.
   */
  next(fingerprint: number): string {
    const stem = inBase32(fingerprint / 2 ** 32 & 0xfffff) + inBase32(fingerprint >>> 12);
    const occurrence = (this.#occurrences.get(stem) ?? 0) + 1;
    this.#occurrences.set(stem, occurrence);
    return occurrence === 1 ? stem : `${stem}-${occurrence}`;
  }
}

function inBase32(twentyBits: number): string {
  return twentyBits.toString(32).padStart(4, "0");
}
