import type { Context } from "../../settings/context.ts";
import { Workers } from "../../settings/workers.ts";
import { type Counts, countsOf, findSource } from "../sources/registry.ts";
import { readIndex } from "../sources/store.ts";
import type { Freshness } from "./freshness.ts";
import { Watcher, type WatchOptions } from "./watcher.ts";

export interface Change extends Freshness {
  source_id: string;
  version_id: string;
  counts: Counts;
}

interface Options extends Omit<WatchOptions, "onCheck"> {
  /** Hears of each new state of a source. */
  onChange?: (change: Change) => void;
}

/**
 * For a process that keeps running: watches the live sources until the context's resources are
 * disposed of, and moves syncs and heavy tools off the main thread.
 */
export function watchSources(
  context: Context,
  { onChange, ...options }: Options = {},
): void {
  const reported = new Map<string, string>();
  const onCheck = (source_id: string, freshness: Freshness): void => {
    const change = readIndex(context, (index) => {
      const source = findSource(index, source_id);
      return source &&
        { source_id, ...freshness, version_id: source.version_id, counts: countsOf(index, source) };
    });
    const state = JSON.stringify([freshness.state, freshness.error, change?.version_id]);
    if (change && state !== reported.get(source_id)) onChange?.(change);
    reported.set(source_id, state);
  };
  context.resources.use(Workers, context);
  context.resources.use(Watcher, context).start({ ...options, onCheck: onChange && onCheck });
}
