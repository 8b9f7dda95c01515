import type { Token } from "./tokens.ts";

/**
 * Gathers the positions of tokens. It keeps one flat log and sorts it at the end, which takes less
 * time and memory than growing a list for each token.
 */
export class Postings {
  readonly #ids = new Map<Token, number>();
  /** A token's ID, then its position, and so on. */
  #log = new Uint32Array(4096);
  #length = 0;

  add(token: Token, position: number): void {
    let id = this.#ids.get(token);
    if (id === undefined) this.#ids.set(token, id = this.#ids.size);
    if (this.#length === this.#log.length) {
      this.#log = new Uint32Array(this.#log.buffer.transferToFixedLength(this.#log.byteLength * 2));
    }
    this.#log[this.#length++] = id;
    this.#log[this.#length++] = position;
  }

  /** Each token with its positions, by a counting sort. */
  byToken(): [Token, Uint32Array][] {
    const log = this.#log.subarray(0, this.#length);
    const starts = new Uint32Array(this.#ids.size + 1);
    for (let at = 0; at < log.length; at += 2) starts[log[at]! + 1]!++;
    for (let id = 1; id < starts.length; id++) starts[id]! += starts[id - 1]!;

    const sorted = new Uint32Array(log.length / 2);
    const next = starts.slice();
    for (let at = 0; at < log.length; at += 2) sorted[next[log[at]!]!++] = log[at + 1]!;
    const positionsOf = (id: number): Uint32Array => sorted.subarray(starts[id], starts[id + 1]);
    return [...this.#ids].map(([token, id]) => [token, positionsOf(id)]);
  }
}
