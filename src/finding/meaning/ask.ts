/** How a search gets at meaning. Until `embed` has been run, this loads nothing more. */
import { messageOf, UserError } from "../../base/errors.ts";
import { PROGRAM_NAME } from "../../base/program.ts";
import { exists } from "../../base/storage/files.ts";
import { plural } from "../../base/text/strings.ts";
import type { Context } from "../../settings/context.ts";
import type { Meaning } from "./meaning.ts";
import type { Question } from "./nearest.ts";
import { storePath } from "./store.ts";

const EMBED = `\`${PROGRAM_NAME} embed\``;

export interface Asked {
  meaning: Meaning;
  /** One for each query. */
  questions: Question[];
  /** What the answer should say of texts that have no vector yet. */
  warnings: string[];
}

export function isSetUp(context: Context): boolean {
  return exists(storePath(context));
}

/** Embeds what is new, for a moment, and then the queries. */
export async function ask(context: Context, queries: string[]): Promise<Asked> {
  try {
    const meaning = (await import("./meaning.ts")).openMeaning(context);
    if (meaning) {
      await meaning.catchUpBriefly(context);
      const questions = await meaning.questionsOf(queries), { length } = meaning.space.waiting;
      const gap = `Not yet found by meaning: ${plural(length, "new text")}. ${EMBED} adds them.`;
      return { meaning, questions, warnings: length > 0 ? [gap] : [] };
    }
  } catch (error) {
    context.signal.throwIfAborted();
    throw new UserError(outOfOrder(error), { cause: error });
  }
  throw new UserError(
    `Finding by meaning is not set up. Run ${EMBED} in a terminal; it asks before it downloads ` +
      "a model.",
  );
}

/** As `ask`, for a search that words can answer too. A failure is one warning, and no more. */
export async function askOrWarn(
  context: Context,
  queries: string[],
): Promise<Asked | { meaning?: undefined; warnings: string[] }> {
  try {
    return await ask(context, queries);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { warnings: [error.message] };
  }
}

export function outOfOrder(error: unknown): string {
  const cause = messageOf(error).replace(/\s+/g, " ").replace(/\.$/, "");
  return `Finding by meaning is off until ${EMBED} is run again. ${cause}.`;
}
