/** The worker's side of `ModelWorker`. The heavy libraries are loaded only here. */
import { kmeans } from "ml-kmeans";
import { messageOf } from "../../../base/errors.ts";
import type { Answer } from "../../../base/threads.ts";
import { inEightBits, lengthOf, type Vector } from "../vectors.ts";
import { Encoder } from "./encoder.ts";
import type { JobReply, JobRequest, Jobs } from "./requests.ts";

/** Groups are found among this many, and the rest join the nearest. */
const MOST_GROUPED = 5000;

let encoder: Promise<Encoder> | undefined;

const JOBS: Jobs = {
  async encode(folder, texts) {
    const loaded = await (encoder ??= Encoder.load(folder));
    const vectors: Vector[] = [];
    for (const text of texts) vectors.push(inEightBits(await loaded.encode(text)).bytes);
    return vectors;
  },

  group(vectors, count) {
    const step = Math.ceil(vectors.length / MOST_GROUPED);
    const sample = vectors.filter((_, at) => at % step === 0).map(direction);
    const groups = kmeans(sample, count, { seed: 1, maxIterations: 30 });
    return vectors.map((vector) => groups.nearest([direction(vector)])[0]!);
  },
};

function direction(vector: Vector): number[] {
  const length = lengthOf(vector);
  return Array.from(vector, (value) => value / length);
}

export async function answerJob({ name, args }: JobRequest): Promise<Answer<JobReply>> {
  try {
    return [{ result: await Reflect.apply(JOBS[name], JOBS, args) }];
  } catch (error) {
    return [{ error: messageOf(error) }];
  }
}
