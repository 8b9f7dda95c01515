const MS_FROM_1601_TO_1970 = 11_644_473_600_000;
const YEAR_10000 = Date.UTC(10_000, 0);

/** Milliseconds since 1970 from a count of unknown unit, which its size gives away. */
export function fromTimestamp(count: number): number | undefined {
  if (count < 1e11) return plausible(count * 1e3);
  if (count < 1e14) return plausible(count);
  if (count < 1e16) return plausible(count / 1e3);
  if (count < 1e17) return plausible(count / 1e3 - MS_FROM_1601_TO_1970);
  return plausible(count / 1e6);
}

/** The time in whole milliseconds, unless it is NaN, not after 1970, or beyond ISO's four digits. */
export function plausible(time: number): number | undefined {
  return time >= 1 && time < YEAR_10000 ? Math.floor(time) : undefined;
}
