import type { Context } from "../../settings/context.ts";

/** Waits for `work`, but only until the caller cancels or its deadline passes. `work` goes on. */
export async function untilDeadline<Result>(
  context: Context,
  work: Promise<Result>,
): Promise<Result | undefined> {
  const stop = AbortSignal.any([context.signal, context.deadline]);
  const { promise: stopped, resolve } = Promise.withResolvers<undefined>();
  const onStop = (): void => resolve(undefined);
  if (stop.aborted) onStop();
  stop.addEventListener("abort", onStop);
  try {
    return await Promise.race([work, stopped]);
  } finally {
    stop.removeEventListener("abort", onStop);
  }
}

/** Sleeps, but only until the caller cancels or its deadline passes. */
export async function pause(context: Context, milliseconds: number): Promise<void> {
  if (milliseconds <= 0) return;
  const { promise: slept, resolve } = Promise.withResolvers<void>();
  const timer = setTimeout(resolve, milliseconds);
  await untilDeadline(context, slept);
  clearTimeout(timer);
}
