import { fingerprint } from "./fingerprint.ts";
import { Tally } from "./tally.ts";

/** Notices repeated texts. With 100,000 IDs, a `Set` takes several times as long. */
export class Seen {
  readonly #prints = new Tally();
  readonly #texts: string[] = [];
  /** Takes over at the first fingerprint that comes twice, which may be chance. */
  #exact?: Set<string>;

  /** Adds a text, and says whether it is new. */
  add(text: string): boolean {
    if (!this.#exact && this.#prints.add(fingerprint(0, text)) === 1) {
      this.#texts.push(text);
      return true;
    }
    const exact = this.#exact ??= new Set(this.#texts);
    return exact.size < exact.add(text).size;
  }
}
