import { SPARE_BYTES } from "../base/results/fit.ts";
import {
  type Environment,
  type LocationOverrides,
  type Locations,
  resolveLocations,
} from "./locations.ts";

/**
 * Everything outside the program that a call may use. It is passed to each function that needs it,
 * so that nothing is global.
 */
export interface Context {
  locations: Locations;
  env: Environment;
  now: () => Date;
  fetch: typeof fetch;
  resources: Resources;
  /** The caller is an agent, which a page may have misled. True over MCP. */
  guarded: boolean;
  /** The process has given up the network for good. */
  offline: boolean;
  /** How large a result may be. `callTool` shortens a larger one. */
  pageBytes: number;
  /** Aborted when the caller cancels. */
  signal: AbortSignal;
  /** Aborted when the caller will wait no longer. The call then answers with what it has. */
  deadline: AbortSignal;
  progress: (message: string) => void;
}

/** Some hosts cut a result at 30,000 characters, their own wrapping included. */
const AGENT_RESULT_BYTES = 28_000;
export const AGENT_PAGE_BYTES = AGENT_RESULT_BYTES - SPARE_BYTES;

/** The context of this process, for a person at a terminal. Fronts override what differs. */
export function createContext(
  env: Environment = readVariable,
  overrides: LocationOverrides = {},
): Context {
  return {
    locations: resolveLocations(env, overrides),
    env,
    now: () => new Date(),
    fetch: (input, init) => fetch(input, init),
    resources: new Resources(),
    guarded: false,
    offline: false,
    pageBytes: Infinity,
    signal: new AbortController().signal,
    deadline: new AbortController().signal,
    progress: () => {},
  };
}

/** An MCP client may hand on its own `${NAME}` unexpanded, where the variable is not set. */
function readVariable(name: string): string | undefined {
  const value = Deno.env.get(name);
  return ["", `\${${name}}`, `\${env:${name}}`].includes(value ?? "") ? undefined : value;
}

type Kind<Resource> = new (context: Context) => Resource;

/** What outlives one call, such as an open database or a provider's connection: one of each kind. */
export class Resources implements AsyncDisposable {
  readonly #instances = new Map<Kind<object>, object>();

  /**
   * The instance of a class, made on first use. It must not keep that call's `signal` or `progress`.
   */
  use<Resource extends object>(kind: Kind<Resource>, context: Context): Resource {
    if (!this.#instances.has(kind)) this.#instances.set(kind, new kind(context));
    return this.#instances.get(kind) as Resource;
  }

  /** The instance of a class, if something has used it. */
  find<Resource extends object>(kind: Kind<Resource>): Resource | undefined {
    return this.#instances.get(kind) as Resource | undefined;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    const newestFirst = [...this.#instances.values()].reverse();
    this.#instances.clear();
    for (const resource of newestFirst as Partial<Disposable & AsyncDisposable>[]) {
      await (resource[Symbol.asyncDispose] ?? resource[Symbol.dispose])?.call(resource);
    }
  }
}
