import { cachedModel } from "../meaning/model.ts";
import { speedFigures } from "../meaning/speed.ts";
import type { BenchOptions, Figure } from "../measure.ts";

export default async function* ({ scratch }: BenchOptions): AsyncIterable<Figure> {
  const model = cachedModel();
  if (model) {
    yield* speedFigures(scratch, model, { embedded: 10_000, imported: 100_000, searched: 100_000 });
  }
}
