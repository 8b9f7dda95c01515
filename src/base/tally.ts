/** Counts whole numbers that are spread evenly, as hashes are. A `Map` would box each one. */
export class Tally {
  #keys = new Float64Array(1 << 10);
  #counts = new Int32Array(1 << 10);
  #size = 0;

  /** Counts `key`, and says how often it has come, this time included. */
  add(key: number): number {
    if (this.#size * 2 >= this.#keys.length) this.#grow();
    const slot = this.#claim(key);
    if (this.#counts[slot] === 0) this.#size++;
    return ++this.#counts[slot]!;
  }

  #claim(key: number): number {
    const mask = this.#keys.length - 1;
    let slot = key & mask;
    while (this.#counts[slot] !== 0 && this.#keys[slot] !== key) slot = slot + 1 & mask;
    this.#keys[slot] = key;
    return slot;
  }

  #grow(): void {
    const keys = this.#keys, counts = this.#counts;
    this.#keys = new Float64Array(keys.length * 4);
    this.#counts = new Int32Array(keys.length * 4);
    for (let slot = 0; slot < keys.length; slot++) {
      if (counts[slot] !== 0) this.#counts[this.#claim(keys[slot]!)] = counts[slot]!;
    }
  }
}
