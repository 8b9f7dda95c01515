// Date libraries guess whether 3/4/2024 is in March, and read a time in the machine's own zone.
import { fold } from "../../../base/text/fold.ts";
import { fromTimestamp, plausible } from "../time.ts";
import { splitClock } from "./clock.ts";
import { monthIn } from "./months.ts";

/** A date such as 3/4/2024, read both ways. A reading that names no real day is absent. */
export interface EitherWay {
  dayFirst?: number;
  monthFirst?: number;
}

const LONGEST_DATE = 80;
const COMPACT_ISO = /^((?:19|20)\d\d)([01]\d)([0-3]\d)(?:t?([0-2]\d)(\d\d)(\d\d)?(?!\d)|$)/;
const THREE_NUMBERS = /\d[-/.年 ]+\d+[-/.月 ]+\d/;
/** A smaller number is a year, a row number or a day's digits: in 1973 nobody had bookmarks. */
const SMALLEST_TIMESTAMP = 1e8;

/**
 * Milliseconds since 1970 from a timestamp or a date as people and spreadsheets write them. A time
 * without a zone is taken as UTC, so that a file gives the same result on every machine.
 */
export function parseDate(written: string): number | EitherWay | undefined {
  if (written.length > LONGEST_DATE) return undefined;
  const text = fold(written).replace(
    COMPACT_ISO,
    (_all, year, month, day, hour = "0", minute = "00", second = "00") =>
      `${year}-${month}-${day} ${hour}:${minute}:${second}`,
  );
  const count = parseCount(text);
  if (count !== undefined) return count < SMALLEST_TIMESTAMP ? undefined : fromTimestamp(count);

  const { calendar, sinceMidnight } = splitClock(text);
  const at = (year: string, month: string | number, day: string): number | undefined =>
    plausible(midnight(year, Number(month), Number(day)) + sinceMidnight);
  const [first, second, third, extra] = calendar.match(/\d+/g) ?? [];
  if (!first || !second || extra) return undefined;
  const isYearFirst = first.length === 4 || calendar.includes("年");
  if (!third) {
    const month = monthIn(calendar) ?? NaN;
    return isYearFirst ? at(first, month, second) : at(second, month, first);
  }
  if (!THREE_NUMBERS.test(calendar)) return undefined;
  if (isYearFirst) return at(first, second, third);
  // Nobody writes the month first with dots.
  if (calendar.includes(".")) return at(third, second, first);
  return { dayFirst: at(third, second, first), monthFirst: at(third, first, second) };
}

const GROUPED_DIGITS = /^\d{1,3}([,.'\s])\d{3}(?:\1\d{3}){2,}(?=[.,]0+$|$)/;
/** A spreadsheet's 1.6E+09 is none: it has lost the digits that held the day. */
const PLAIN_NUMBER = /^(?:\d+(?:[.,]\d+)?|\d[.,]\d{7,}e\+?\d+)$/;

function parseCount(text: string): number | undefined {
  const grouped = GROUPED_DIGITS.exec(text);
  if (grouped) return Number(grouped[0].replace(/\D/g, ""));
  return PLAIN_NUMBER.test(text) ? Number(text.replace(",", ".")) : undefined;
}

/** NaN for a day that does not exist. Two-digit years run from 1970 to 2069. */
function midnight(year: string, month: number, day: number): number {
  if (year.length !== 2 && year.length !== 4) return NaN;
  const century = year.length === 4 ? 0 : Number(year) < 70 ? 2000 : 1900;
  const date = new Date(Date.UTC(century + Number(year), month - 1, day));
  return date.getUTCMonth() === month - 1 && date.getUTCDate() === day ? date.getTime() : NaN;
}
