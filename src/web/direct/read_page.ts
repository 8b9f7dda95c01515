import type { Context } from "../../settings/context.ts";
import type { Settings } from "../../settings/schema.ts";
import { LIMITS } from "./limits.ts";
import type { Outcome, Target } from "./outcome.ts";
import { Reader } from "./reader.ts";

/**
 * Reads a URL that somebody named, so neither robots.txt nor a token in the URL holds it back. It
 * goes before the requests of a bulk run. Only a cancellation, or direct reading being off, throws.
 */
export function readPage(context: Context, target: Target, settings?: Settings): Promise<Outcome> {
  return readWithin(context, new Reader(context, settings), target);
}

/** One read that ends, with the problem `deadline`, when the caller will wait no longer. */
export async function readWithin(
  context: Context,
  reader: Reader,
  target: Target,
): Promise<Outcome> {
  const signal = AbortSignal.any([context.signal, context.deadline]);
  const waitSeconds = LIMITS.waitSeconds.single;
  try {
    return await reader.read(target, { signal, waitSeconds, priority: Number.MAX_SAFE_INTEGER });
  } catch (error) {
    context.signal.throwIfAborted();
    if (context.deadline.aborted) return reader.unread(target.url, "deadline");
    throw error;
  }
}
