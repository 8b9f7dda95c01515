import { randomHex, sha256 } from "../hash.ts";
import { isRecord, parseJson } from "./json.ts";
import { findSpans } from "./json_spans.ts";

/** Neighbouring elements of a long list, in whose place it stands. Nothing of them is parsed yet. */
export class JsonRun {
  /** Set by a reader that will parse it later, unless it has parsed the same bytes before. */
  isClaimed = false;

  constructor(
    readonly length: number,
    /** The SHA-256 of its bytes. */
    readonly hash: string,
    readonly parse: () => unknown[],
  ) {}
}

export interface JsonInRuns {
  value: unknown;
  /** All that stand in the value. The JSON is not known to be valid until each of them is. */
  runs: JsonRun[];
}

/**
 * As `parseJson`, but long lists under the given keys come as runs, so that a reader need only parse
 * those that it has not seen before. An edit changes the run that it is in, and seldom another.
 *
 * @example
 * const { value } = parseJsonInRuns(bytes, "card.json", ["items"]);
 * value.items.flatMap((item) => item instanceof JsonRun ? item.parse() : [item]);
 */
export function parseJsonInRuns(bytes: Uint8Array, origin: string, keys: string[]): JsonInRuns {
  const { Buffer } = process.getBuiltinModule("node:buffer");

  /** An error in a part would name the wrong line, so the whole is parsed to get it. */
  function parseParts<Value>(parts: Uint8Array[], isSound: (value: Value) => boolean): Value {
    try {
      const value = parseJson(Buffer.concat(parts), origin) as Value;
      if (isSound(value)) return value;
    } catch {
      // Thrown again below.
    }
    parseJson(bytes, origin);
    throw new Error(`${origin} is valid JSON, and a part of it is not.`);
  }

  const unguessable = randomHex(16), runs = new Map<unknown, JsonRun>();
  const rest: Uint8Array[] = [];
  let taken = 0;
  for (const { start, end, length } of findSpans(bytes, keys)) {
    const marker = `${unguessable}${start}`, content = bytes.subarray(start, end);
    const parse = (): unknown[] =>
      parseParts<unknown[]>(
        [Buffer.from("["), content, Buffer.from("]")],
        (elements) => elements.length === length,
      );
    runs.set(marker, new JsonRun(length, sha256(content), parse));
    rest.push(bytes.subarray(taken, start), Buffer.from(`"${marker}"`));
    taken = end;
  }
  if (runs.size === 0) return { value: parseJson(bytes, origin), runs: [] };
  const value = parseParts([...rest, bytes.subarray(taken)], () => true);
  replaceMarkers(value, runs);
  return { value, runs: [...runs.values()] };
}

/** A list that no reader took up gives nothing, but it must be valid JSON too. */
export function checkUnclaimed(runs: JsonRun[]): void {
  for (const run of runs) if (!run.isClaimed) run.parse();
}

function replaceMarkers(value: unknown, runs: Map<unknown, JsonRun>): void {
  if (isRecord(value)) {
    for (const key in value) replaceMarkers(value[key], runs);
  } else if (Array.isArray(value)) {
    value.forEach((element, at) => {
      if (typeof element === "string") value[at] = runs.get(element) ?? element;
      else replaceMarkers(element, runs);
    });
  }
}
