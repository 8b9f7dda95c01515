import * as z from "zod";
import { validate } from "../../base/schema.ts";

/** Checks a call's `options` against one service's, so that an error names `options.FIELD`. */
export function optionsFor<Options>(
  label: string,
  schema: z.ZodType<Options>,
  options: unknown,
): Options {
  return validate(z.object({ options: schema }), { options }, `Invalid request for ${label}`)
    .options;
}
