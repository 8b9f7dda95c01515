import { isMissing, UserError } from "../../base/errors.ts";
import type { Parameter } from "./command.ts";

const MAX_INPUT_BYTES = 64 * 1024 * 1024;

export const INPUT_FLAG: Parameter = {
  name: "input",
  schema: { type: "string", title: "FILE", help: "Arguments as JSON; - reads standard input" },
};

export const SETTINGS_INPUT_FLAG: Parameter = {
  name: "input",
  schema: { ...INPUT_FLAG.schema, help: "Settings to save, as JSON; - reads standard input" },
};

/** `--input` where it is the only way in, so that its help gives the shape of the file. */
export function inputFlag(shape: string): Parameter {
  const help = `${shape}; - reads standard input`;
  return { name: "input", required: true, schema: { ...INPUT_FLAG.schema, help } };
}

/** The JSON object in a file, or on standard input for `-`. No path gives an empty object. */
export async function readInputObject(path: unknown): Promise<Record<string, unknown>> {
  if (typeof path !== "string") return {};
  const { isRecord, parseJson } = await import("../../base/storage/json.ts");
  const origin = path === "-" ? "Standard input" : path;
  if (path === "-" && Deno.stdin.isTerminal()) console.error("Type the JSON, then press Ctrl-D.");
  const { decodeText } = await import("../../base/text/decode.ts");
  const { text, doubt } = decodeText(await readBytes(path, origin));
  if (doubt) throw new UserError(`${origin} is not UTF-8 text. Save it as UTF-8.`);
  const value = parseJson(text, origin);
  if (!isRecord(value)) throw new UserError(`${origin} must hold one JSON object.`);
  return value;
}

/** The content of a file, or of standard input for `-`. */
export async function readBytes(
  path: string,
  origin: string,
  limit = MAX_INPUT_BYTES,
): Promise<Uint8Array> {
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  let size = 0;
  try {
    for await (const chunk of (path === "-" ? Deno.stdin : await Deno.open(path)).readable) {
      if ((size += chunk.length) > limit) {
        const mebibytes = limit / 2 ** 20;
        throw new UserError(
          `${origin} is over the limit of ${mebibytes} MiB. Split it into smaller calls.`,
        );
      }
      chunks.push(chunk);
    }
  } catch (error) {
    if (!isMissing(error) && !(error instanceof Deno.errors.IsADirectory)) throw error;
    throw new UserError(`There is no file ${path}. Name a JSON file, or - for standard input.`);
  }
  return await new Blob(chunks).bytes();
}
