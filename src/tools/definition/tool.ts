import type * as z from "zod";
import { fitAnyhow, fitRows, type Room } from "../../base/results/fit.ts";
import { jsonBytes } from "../../base/results/paging.ts";
import { validateArguments } from "../../base/schema.ts";
import type { Context } from "../../settings/context.ts";
import { Workers } from "../../settings/workers.ts";

/** What a call does to the world. The MCP annotations come from this. */
export interface Effects {
  /** `adds` keeps all that was there; `replaces` may overwrite or remove. */
  changes: "nothing" | "adds" | "replaces";
  /** Repeating the call changes nothing more. Implied by `changes: "nothing"`. */
  repeatable?: boolean;
  /**
   * `serve --offline` leaves out the tools whose network is `needed`. A command whose tool does not
   * set this gives up the network.
   */
  network?: "needed" | "optional";
  /** Beside the providers, it reads pages from their own sites if direct reading is on. */
  readsSites?: boolean;
}

/**
 * A tool, declared once. The MCP listing, the CLI's flags and help, and the reference come from it.
 *
 * On an argument, `.describe()` is shown everywhere, and costs the agent tokens in every
 * conversation; `.meta({ help })` is shown only to people.
 */
export interface Tool<Input extends z.ZodObject = z.ZodObject, Result extends object = object> {
  name: string;
  title: string;
  description: string;
  effects: Effects;
  /**
   * It can compute for seconds. A server runs its calls one at a time, each in a worker that has
   * none of the server's resources. Such a tool needs no network, and its arguments are plain data.
   * A function says which of its calls are heavy.
   */
  heavy?: boolean | ((args: Record<string, unknown>) => boolean);
  input: Input;
  run(args: z.output<Input>, context: Context): Result | Promise<Result>;
  /** The lists that `offset` pages through. In a result too large for an agent they end early. */
  paged?: string[];
  /** Shortens a result that is too large for an agent, where ending its lists is not enough. */
  fit?(result: NoInfer<Result>, room: Room): object | Promise<object>;
  /** This is called with the result as the caller gets it, after any shortening. */
  delivered?(result: NoInfer<Result>, args: z.output<Input>, context: Context): Promise<void>;
  /** Whether a result, though worth showing, reports a failure. */
  failed?(result: Result): boolean;
}

export function defineTool<Input extends z.ZodObject, Result extends object>(
  tool: Tool<Input, Result>,
): Tool<Input, Result> {
  return tool;
}

/** Validates the arguments, runs the tool and fits its result. Every front calls tools here. */
export async function callTool<Result extends object>(
  tool: Tool<z.ZodObject, Result>,
  args: unknown,
  context: Context,
): Promise<Result> {
  const { name, input, heavy } = tool;
  const argument = validateArguments(input, args, name);
  const isHeavy = typeof heavy === "function" ? heavy(argument) : heavy;
  const workers = isHeavy && context.resources.find(Workers);
  const result = workers
    ? await workers.queue(context, { kind: "tool", name, argument }) as Result
    : await tool.run(argument, context);
  const fitted = await fitToPage(tool, result, {
    maxBytes: context.pageBytes,
    offset: Number(argument.offset ?? 0),
  });
  await tool.delivered?.(fitted, argument, context);
  return fitted;
}

async function fitToPage<Result extends object>(
  { fit, paged }: Tool<z.ZodObject, Result>,
  result: Result,
  room: Room,
): Promise<Result> {
  if (room.maxBytes === Infinity || jsonBytes(result) <= room.maxBytes) return result;
  const fitted = fit ? await fit(result, room) : paged ? fitRows(result, room, paged) : result;
  return fitAnyhow(fitted as Result, room.maxBytes);
}
