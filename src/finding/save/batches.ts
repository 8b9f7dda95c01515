/** Gathers a stream into lists. None is longer than `items`, or held longer than `milliseconds`. */
export async function* inBatches<Item>(
  source: AsyncGenerator<Item>,
  { items, milliseconds }: { items: number; milliseconds: number },
): AsyncGenerator<Item[]> {
  let next = source.next();
  while (!(await next).done) {
    const batch: Item[] = [];
    const timeUp = Promise.withResolvers<undefined>();
    const timer = setTimeout(() => timeUp.resolve(undefined), milliseconds);
    try {
      while (batch.length < items) {
        const step = await Promise.race([next, timeUp.promise]);
        if (!step || step.done) break;
        batch.push(step.value);
        next = source.next();
        // If the caller leaves its loop, nobody waits for this one.
        next.catch(() => {});
      }
    } finally {
      clearTimeout(timer);
    }
    yield batch;
  }
}
