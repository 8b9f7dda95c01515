const ISO_DATE = /^\d{4}(-\d\d(-\d\d(T\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d)?)?)?)?$/;

/** Whether a text is a year, a month, a day or a time that exists, written as ISO 8601 does. */
export function isIsoDate(date: string): boolean {
  if (!ISO_DATE.test(date) || Number.isNaN(Date.parse(date))) return false;
  // Date takes 30 February for a day in March.
  const day = date.slice(0, 10);
  return new Date(day).toISOString().startsWith(day);
}
