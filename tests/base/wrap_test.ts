import assert from "node:assert/strict";
import { wrap } from "../../src/base/text/wrap.ts";

Deno.test("lines break between words, and a long word stays whole", () => {
  assert.equal(wrap("one two three\n\n  four", 7), "one two\nthree\n\n  four");
  assert.equal(wrap("see https://example.com/a now", 8), "see\nhttps://example.com/a\nnow");
});

Deno.test("Chinese breaks by width, never before its punctuation", () => {
  assert.equal(wrap("春茶应在，气温稳定", 8), "春茶应\n在，气温\n稳定");
});

Deno.test("a path, a URL or a command stays whole, with its spaces and its Chinese", () => {
  for (
    const whole of [
      "/Users/ada/Library/Application Support/Google/Chrome",
      "(~/我的 书签/旧的书签.html)",
      "C:\\Users\\Ada\\My old bookmarks.html",
      "https://zh.example/wiki/风筝的历史",
      "`bookmark-research sync PATH`.",
    ]
  ) assert.equal(wrap(`see ${whole} and so on`, 9), `see\n${whole}\nand so on`);
});
