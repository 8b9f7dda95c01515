import { Parser } from "htmlparser2";
import { parseBinary } from "plist";
import { messageOf } from "../../base/errors.ts";
import { damaged } from "../files/input_file.ts";
import { MAX_FOLDER_DEPTH } from "../files/limits.ts";

/** A folder takes two levels. This is well above the limit on folders, which has a clearer error. */
const MAX_NESTING = MAX_FOLDER_DEPTH * 5;

/** The value of a property list. */
export function parsePlist(content: Uint8Array | string, origin: string): unknown {
  try {
    return typeof content === "string" ? parseXml(content) : parseBinary(content);
  } catch (error) {
    throw damaged(origin, messageOf(error).toLowerCase());
  }
}

/**
 * Leaves dates and numbers as text. The `plist` package's own XML reader would give up the whole
 * file over one bad date, and prints its complaints to standard error.
 */
function parseXml(xml: string): unknown {
  if (!/<\/plist\s*>/.test(xml)) throw new Error("it ends before </plist>");
  const open: { values: unknown[]; text: string }[] = [{ values: [], text: "" }];
  new Parser({
    onopentag() {
      if (open.push({ values: [], text: "" }) > MAX_NESTING) {
        throw new Error(`it has folders more than ${MAX_FOLDER_DEPTH} deep`);
      }
    },
    ontext(text) {
      open.at(-1)!.text += text;
    },
    onclosetag(name) {
      if (open.length === 1) return;
      const { values, text } = open.pop()!;
      open.at(-1)!.values.push(valueOf(name, values, text));
    },
  }, { xmlMode: true }).end(xml);
  return open[0]!.values[0];
}

function valueOf(element: string, values: unknown[], text: string): unknown {
  if (element === "plist") return values[0];
  if (element === "array") return values;
  if (element !== "dict") return text;
  return Object.fromEntries(
    values.flatMap((key, at) =>
      at % 2 === 0 && typeof key === "string" ? [[key, values[at + 1]]] : []
    ),
  );
}
