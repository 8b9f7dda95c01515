import { clip, plural } from "../../base/text/strings.ts";
import { fromTimestamp } from "./time.ts";
import type { Item } from "./tree.ts";
import { type EitherWay, parseDate } from "./written_dates/parse.ts";

interface WrittenDate {
  text: string;
  position: string;
}

/** Nearly every date is a timestamp like this, which needs no parsing as a written date. */
const USUAL_TIMESTAMP = /^1(?:\d{9}|\d{12}|\d{15,16})$/;
const NO_DATE = /^(?:0+|-1?|null|none|n\/a)$/i;

/** Dates the items of one file. Whether 3/4/2024 is in March shows only in its other dates. */
export class Dates {
  readonly #unreadable: WrittenDate[] = [];
  readonly #undecided: (WrittenDate & EitherWay & { item: Item })[] = [];

  /** Takes a timestamp of any unit, a written date or a `Date`. Invents nothing for the rest. */
  assign(item: Item, value: unknown, position: string): void {
    if (value instanceof Date) return setDate(item, fromTimestamp(value.getTime() * 1000));
    if (typeof value === "number") return setDate(item, fromTimestamp(value));
    const text = typeof value === "string" ? value.trim() : "";
    if (USUAL_TIMESTAMP.test(text)) return setDate(item, fromTimestamp(Number(text)));
    if (text === "" || NO_DATE.test(text)) return;
    const time = parseDate(text);
    if (typeof time === "number") item.addedAt = time;
    else if (time?.dayFirst || time?.monthFirst) {
      this.#undecided.push({ item, text, position, ...time });
    } else if (item.url !== undefined) this.#unreadable.push({ text, position });
  }

  /** Decides between day and month, and gives a warning for each kind of date left out. */
  settle(): string[] {
    const orders = (["dayFirst", "monthFirst"] as const)
      .filter((order) => this.#undecided.every((date) => date[order]));
    const ambiguous = this.#undecided.filter((date) => {
      const readings = orders.length > 0
        ? orders.map((order) => date[order])
        : [date.dayFirst ?? date.monthFirst, date.monthFirst ?? date.dayFirst];
      const agreed = readings[0] === readings.at(-1);
      if (agreed) setDate(date.item, readings[0]);
      return !agreed;
    });
    return [
      ...leftUndated(ambiguous, "could have the day or the month first"),
      ...leftUndated(this.#unreadable, "is not a full date"),
    ];
  }
}

function setDate(item: Item, time: number | undefined): void {
  if (time !== undefined) item.addedAt = time;
}

function leftUndated(dates: WrittenDate[], fault: string): string[] {
  return dates.slice(0, 1).map(({ text, position }) =>
    `${plural(dates.length, "bookmark")} went in without a date: ` +
    `${JSON.stringify(clip(text, 40))} (${position}) ${fault}. ` +
    "Write dates as 2024-12-31 and sync again."
  );
}
