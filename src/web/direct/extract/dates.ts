import { isIsoDate } from "../../../base/iso_date.ts";

/** The day that a page or a PDF states, as in 2024-05-31. No time zone is applied to it. */
export function dayOf(written: string | undefined): string | undefined {
  if (!written) return undefined;
  const [, year, month, day] = /(\d{4})\s*[-/.年]\s*(\d\d?)\s*[-/.月]\s*(\d\d?)/.exec(written) ??
    /^(?:D:)?(\d{4})(\d\d)(\d\d)/.exec(written) ?? inWords(written);
  const date = `${year}-${month?.padStart(2, "0")}-${day?.padStart(2, "0")}`;
  return isIsoDate(date) && Number(year) > 1900 ? date : undefined;
}

/** "May 31st, 2024" or "31 May 2024", in the shape of a match. */
function inWords(written: string): string[] {
  const words = /(?:[a-z]{3,9}\.? \d\d?|\d\d? [a-z]{3,9}\.?),? \d{4}/i
    .exec(written.replace(/(?<=\d)(?:st|nd|rd|th)\b/, ""))?.[0];
  const iso = new Date(`${words} UTC`).toJSON() ?? "";
  return [iso, ...iso.slice(0, 10).split("-")];
}
