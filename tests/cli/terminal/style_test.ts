import assert from "node:assert/strict";
import { suggestion } from "../../../src/base/text/suggest.ts";
import { bar, createStyle, glossary, table } from "../../../src/cli/terminal/style.ts";

const style = createStyle(false, 30);

Deno.test("a bar is full only for all, and empty only for none", () => {
  assert.deepEqual(
    [0, 1, 50, 99, 100].map((part) => bar(style, part, 100, 4)),
    ["░░░░", "█░░░", "██░░", "███░", "████"],
  );
});

Deno.test("a table groups the digits of counts, and of nothing else", () => {
  assert.equal(
    table(style, null, [[1234567, "2024"], [0.12345, "12345"]]),
    "1,234,567  2024\n  0.12345  12345",
  );
});

Deno.test("a glossary wraps its texts in one column, but no path", () => {
  const path = "/home/ada/all that I ever read about 风筝 and tides";
  assert.equal(
    glossary(style, [["Note", "one two three four five six"], ["File", path, "whole"]]),
    `Note  one two three four five\n      six\nFile  ${path}`,
  );
});

Deno.test("a suggestion shares something with what was typed", () => {
  assert.equal(suggestion("zz", ["A", "ls"]), "");
  assert.equal(suggestion("gte", ["get", "list"]), ' Did you mean "get"?');
});
