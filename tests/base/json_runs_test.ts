import assert from "node:assert/strict";
import { UserError } from "../../src/base/errors.ts";
import { isRecord, parseJson } from "../../src/base/storage/json.ts";
import { JsonRun, parseJsonInRuns } from "../../src/base/storage/json_runs.ts";
import { Random } from "../support/random.ts";

const inRuns = (text) => parseJsonInRuns(new TextEncoder().encode(text), "a.json", ["items"]).value;

function expand(value) {
  if (Array.isArray(value)) {
    return value.flatMap((element) =>
      element instanceof JsonRun ? element.parse() : [expand(element)]
    );
  }
  if (!isRecord(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, expand(member)]));
}

function invent(random, depth = 0) {
  const text = () =>
    random.pick(['"', "\\", "],", "{[", "颜色", "a"]).repeat(random.integer(0, 200));
  const element = () =>
    depth < 2 && random.chance(0.02) ? invent(random, depth + 1) : random.pick([
      () => ({ title: text(), items: [] }),
      () => [text(), null],
      text,
    ])();
  const list = () => Array.from({ length: random.pick([0, 1, 150]) }, element);
  return {
    other: list(),
    items: [...list(), ...list(), ...depth === 0 ? [text().padEnd(20_000), 1] : []],
  };
}

function outcomeOf(parse) {
  try {
    return parse();
  } catch (error) {
    assert(error instanceof UserError, error.stack);
    return error.message;
  }
}

Deno.test("JSON in runs gives what it gives whole: the same value, or the same error", () => {
  const random = new Random(1);
  for (let round = 0; round < 20; round++) {
    const value = invent(random), text = JSON.stringify(value, null, random.pick([0, 2, "\t"]));
    assert(inRuns(text).items.some((element) => element instanceof JsonRun));
    assert(!inRuns(text).other.some((element) => element instanceof JsonRun));
    assert.deepEqual(expand(inRuns(text)), value);
    for (const stray of ['"', ",", "[", "]", "}"]) {
      const at = text.indexOf(",", random.integer(0, text.length - 1000));
      const broken = text.slice(0, at) + stray + text.slice(at);
      assert.deepEqual(
        outcomeOf(() => expand(inRuns(broken))),
        outcomeOf(() => parseJson(broken, "a.json")),
      );
    }
  }
});

Deno.test("a long list may be empty, and may not end in a comma", () => {
  assert.deepEqual(expand(inRuns(`{"items": [${" ".repeat(200_000)}]}`)), { items: [] });
  const long = `"${"x".repeat(200_000)}"`;
  assert.throws(() => expand(inRuns(`{"items": [${long}, ]}`)), /not valid JSON/);
});
