import { UserError } from "../../base/errors.ts";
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
    const typed = values[flag];
    // What starts with a year is checked by the tool, which knows nothing of ages.
    if (typeof typed !== "string" || /^\d{4}(-|$)/.test(typed)) return [];
    const [, count, unit] = /^(\d{1,5})([hdwmy])$/.exec(typed) ?? [];
    if (!unit) {
      throw new UserError(
        `--${flag} must be an ISO date such as 2024-03-31, 2024-03 or 2024, ` +
          "or an age such as 12h, 7d, 2w, 6m or 1y.",
      );
    }
    const time = Math.max(0, now.getTime() - Number(count) * UNIT_MS[unit]!);
    return [[flag, new Date(time).toISOString()]];
  });
  return { ...values, ...Object.fromEntries(resolved) };
}
