import type { Values } from "./command.ts";

const DATE_FLAGS = ["added-after", "added-before"];
const DAY_MS = 86_400_000;
const UNIT_MS: Record<string, number> = {
  h: DAY_MS / 24,
  d: DAY_MS,
  w: 7 * DAY_MS,
  m: 30 * DAY_MS,
  y: 365 * DAY_MS,
};

/** Turns a date flag's `12h`, `7d`, `2w`, `6m` or `1y` into the ISO time that long ago. */
export function withIsoDates(values: Values, now: Date): Values {
  const resolved = DATE_FLAGS.flatMap((flag) => {
    const [, count, unit] = /^(\d{1,5})([hdwmy])$/.exec(String(values[flag])) ?? [];
    if (!unit) return [];
    const time = Math.max(0, now.getTime() - Number(count) * UNIT_MS[unit]!);
    return [[flag, new Date(time).toISOString()]];
  });
  return { ...values, ...Object.fromEntries(resolved) };
}
