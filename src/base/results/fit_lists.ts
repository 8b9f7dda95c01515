import { jsonBytes } from "./paging.ts";

/** How many entries were left off the end of each list that was cut. */
export type Omitted = { omitted?: Record<string, number> };

/** Shortens the longest lists of a result that has no pages, until it fits in `maxBytes`. */
export function fitLists<Result extends object>(
  result: Result,
  maxBytes: number,
): Result & Omitted {
  if (maxBytes === Infinity) return result;
  const fitted: Record<string, unknown> = { ...result as object };
  const omitted: Record<string, number> = {};
  while (jsonBytes(fitted) > maxBytes) {
    const [longest] = Object.entries(fitted)
      .filter((entry): entry is [string, unknown[]] =>
        Array.isArray(entry[1]) && entry[1].length > 0
      )
      .sort(([, a], [, b]) => jsonBytes(b) - jsonBytes(a));
    if (!longest) break;
    const [name, list] = longest;
    const kept = Math.floor(list.length / 2);
    fitted[name] = list.slice(0, kept);
    omitted[name] = (omitted[name] ?? 0) + list.length - kept;
    fitted.omitted = omitted;
  }
  return fitted as Result & Omitted;
}
