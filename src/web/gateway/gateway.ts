import { randomHex } from "../../base/hash.ts";
import type { Context } from "../../settings/context.ts";
import { readCredential } from "../../settings/credentials.ts";
import type { ProviderName } from "../../settings/schema.ts";
import { loadSettings } from "../../settings/settings.ts";
import { PROVIDER } from "../providers/mod.ts";
import type { Operation } from "../providers/provider.ts";
import { untilDeadline } from "../transport/deadline.ts";
import type { Failure } from "../transport/failure.ts";
import { emptyUsage } from "../transport/usage.ts";
import { Connection, type WebCall } from "./connection.ts";

export function startWebCall(context: Context, timeoutSeconds?: number): WebCall {
  timeoutSeconds ??= loadSettings(context).timeout_seconds;
  return { context, timeoutSeconds, usage: emptyUsage() };
}

/** This process's way to the providers. They work side by side, but each on one thing at a time. */
export class Gateway {
  /** Lets a provider see that calls belong together. It says nothing of the user. */
  readonly processId = randomHex(32);
  readonly #connections = new Map<ProviderName, { terms: string; connection: Connection }>();
  readonly #queues = new Map<ProviderName, Promise<unknown>>();

  static of(context: Context): Gateway {
    return context.resources.use(Gateway, context);
  }

  /**
   * Runs `work` once the provider has finished all that was asked of it before. At the deadline it
   * stops waiting and runs `work` at once, which then sends nothing.
   */
  async inTurn<Result>(
    webCall: WebCall,
    name: ProviderName,
    work: (connection: Connection) => Promise<Result>,
  ): Promise<Result> {
    const ahead = this.#queues.get(name);
    const { promise: finished, resolve: finish } = Promise.withResolvers<void>();
    const queue = Promise.all([ahead, finished]);
    this.#queues.set(name, queue);
    queue.then(() => this.#queues.get(name) === queue && this.#queues.delete(name));
    try {
      if (ahead) await untilDeadline(webCall.context, ahead);
      return await work(this.#connectionTo(webCall, name));
    } finally {
      finish();
    }
  }

  /** The cooldown or missing key that keeps a provider from being asked now, if there is one. */
  obstacleTo(context: Context, name: ProviderName, operation: Operation): Failure | undefined {
    return this.#connectionTo(startWebCall(context), name).obstacleTo(operation, context.now());
  }

  #connectionTo(webCall: WebCall, name: ProviderName): Connection {
    const key = readCredential(webCall.context, PROVIDER[name].credential);
    const terms = JSON.stringify([key, webCall.timeoutSeconds]);
    if (this.#connections.get(name)?.terms !== terms) {
      this.#connections.set(name, { terms, connection: new Connection(webCall, name, key) });
    }
    return this.#connections.get(name)!.connection;
  }
}
