// V8 has a dozen kinds of string, so looking this method up on each text would cost more than the
// hash itself.
const { charCodeAt } = String.prototype;

/**
 * Folds text into a 53-bit number. It tells rows apart at a fraction of the cost of SHA-256, but
 * gives no protection against a deliberate collision. Derived item IDs are made of it, so its
 * values must never change.
 */
export function fingerprint(seed: number, text: string): number {
  const { length } = text;
  let low = seed ^ 0x243f6a88, high = seed / 2 ** 32 ^ length;
  for (let at = 0; at < length; at += 2) {
    const pair = charCodeAt.call(text, at) |
      (at + 1 < length ? charCodeAt.call(text, at + 1) << 16 : 0);
    low = Math.imul(low ^ pair, 0x9e3779b1);
    low ^= low >>> 15;
    high = Math.imul(high + pair, 0x85ebca6b);
    high ^= high >>> 13;
  }
  low = Math.imul(low ^ high >>> 16, 0xc2b2ae35);
  high = Math.imul(high ^ low, 0x27d4eb2f);
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}
