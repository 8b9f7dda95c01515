/** Hours ahead of UTC. CST and IST are left out, since each names several zones. */
const NAMED_ZONES = new Map(Object.entries({
  ...{ pst: -8, pdt: -7, mst: -7, mdt: -6, cdt: -5, est: -5, edt: -4 },
  ...{ bst: 1, cet: 1, cest: 2, eet: 2, eest: 3, jst: 9, kst: 9 },
}));

const TIME = /(\d{1,2}):(\d\d)(?::(\d\d(?:[.,]\d+)?))?(?:\s*([ap])\.?m\.?)?/;
const OFFSET = /^\s*\(?(?:z|utc|gmt)?\s*([+−-])(\d\d?):?(\d\d)?/;

/**
 * Takes the time of day and its zone out of a date in lower case. `sinceMidnight` is in
 * milliseconds of UTC, and NaN for a time that no clock shows.
 */
export function splitClock(text: string): { calendar: string; sinceMidnight: number } {
  const time = TIME.exec(text);
  if (!time) return { calendar: text, sinceMidnight: 0 };
  const [written, hour, minute, second = "0", latinHalf] = time;
  const before = text.slice(0, time.index), after = text.slice(time.index + written.length);
  const half = latinHalf ?? (before.includes("下午") ? "p" : before.includes("上午") && "a");
  const hours = half ? Number(hour) % 12 + (half === "p" ? 12 : 0) : Number(hour);
  const minutes = hours * 60 + Number(minute) - minutesAhead(after);
  const seconds = minutes * 60 + Number(second.replace(",", "."));
  return {
    calendar: `${before} ${after.replace(OFFSET, "")}`,
    sinceMidnight: hours <= 24 && Number(minute) < 60 ? Math.round(seconds * 1000) : NaN,
  };
}

function minutesAhead(afterTime: string): number {
  const [, sign, hours, minutes = 0] = OFFSET.exec(afterTime) ?? [];
  if (sign) return (Number(hours) * 60 + Number(minutes)) * (sign === "+" ? 1 : -1);
  return (NAMED_ZONES.get(afterTime.trim().split(" ", 1)[0]!) ?? 0) * 60;
}
