import { UserError } from "../../base/errors.ts";
import { realPath } from "../../base/storage/files.ts";
import { WorkerClient, workerUrl } from "../../base/threads.ts";
import type { JobReply, JobRequest, Jobs } from "./model/requests.ts";
import { filesOf } from "./model_folder.ts";
import type { Vector } from "./vectors.ts";

/** Runs one model on a thread that has no network. It starts when it is first asked. */
export class ModelWorker implements Disposable {
  #client?: WorkerClient<JobRequest, JobReply>;

  constructor(readonly folder: string) {}

  encode(texts: string[]): Promise<Vector[]> {
    return this.#ask("encode", this.folder, texts);
  }

  group(vectors: Vector[], count: number): Promise<number[]> {
    return this.#ask("group", vectors, count);
  }

  async #ask<Name extends keyof Jobs>(
    name: Name,
    ...args: Parameters<Jobs[Name]>
  ): Promise<Awaited<ReturnType<Jobs[Name]>>> {
    // In Hugging Face's own cache, each file is a link to another folder.
    this.#client ??= new WorkerClient(workerUrl("model"), {
      read: filesOf(this.folder).flatMap((path) => [path, realPath(path)]),
    });
    const reply = await this.#client.ask({ name, args });
    if ("result" in reply) return reply.result as Awaited<ReturnType<Jobs[Name]>>;
    throw new UserError(`The model in ${this.folder} cannot be run: ${reply.error}`);
  }

  [Symbol.dispose](): void {
    this.#client?.[Symbol.dispose]();
  }
}
