import { dirname } from "node:path";
import { UserError } from "../errors.ts";
import { ensureDirectory, unlessMissing } from "./files.ts";

const WAIT_MS = 10_000;
const LONGEST_PAUSE_MS = 40;
const SHORTEST_PAUSE_MS = 2;

/**
 * Takes an exclusive lock if it is free. The system releases it when the process dies, so the
 * file's existence means nothing and never goes stale.
 */
export function tryLock(path: string): Disposable | undefined {
  ensureDirectory(dirname(path));
  const file = Deno.openSync(path, { write: true, create: true, mode: 0o600 });
  if (file.tryLockSync(true)) return file;
  file.close();
}

/** Waits up to ten seconds for an exclusive lock across processes. */
export async function lock(path: string): Promise<Disposable> {
  const held = await awaitLock(path, WAIT_MS);
  if (held) return held;
  throw new UserError(
    `Another process has held ${path} for ${WAIT_MS / 1000} s. Try again when it has finished.`,
  );
}

/** Gives the lock, or nothing after `waitMs`. `onWait` hears of each failed try, and may throw. */
export async function awaitLock(
  path: string,
  waitMs: number,
  onWait?: (waitedMs: number) => void,
): Promise<Disposable | undefined> {
  const start = performance.now();
  while (true) {
    const held = tryLock(path), waitedMs = performance.now() - start;
    if (held || waitedMs > waitMs) return held;
    onWait?.(waitedMs);
    // Whoever has waited longest tries most often, so that later arrivals seldom get ahead.
    const pauseMs = Math.max(SHORTEST_PAUSE_MS, LONGEST_PAUSE_MS / (1 + waitedMs / 200));
    await new Promise((resume) => setTimeout(resume, pauseMs * (0.5 + Math.random())));
  }
}

/** Whether a living process holds the lock. Creates nothing. */
export function isLocked(path: string): boolean {
  using file = unlessMissing(() => Deno.openSync(path));
  return file !== undefined && !file.tryLockSync(false);
}
