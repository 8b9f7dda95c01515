/** What the model's worker is asked, and what it answers. */
import type { Vector } from "../vectors.ts";

export interface Jobs {
  encode(folder: string, texts: string[]): Promise<Vector[]>;
  /** The number of each vector's group. */
  group(vectors: Vector[], count: number): number[];
}

export interface JobRequest<Name extends keyof Jobs = keyof Jobs> {
  name: Name;
  args: Parameters<Jobs[Name]>;
}

export type JobReply = { result: unknown } | { error: string };
