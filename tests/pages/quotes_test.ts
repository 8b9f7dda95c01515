import assert from "node:assert/strict";
import { closestPassage } from "../../src/pages/quotes.ts";
import { Random } from "../support/random.ts";

Deno.test("the closest passage undoes the usual slips of copying", () => {
  const cases = [
    ["He said “it’s\nfine” twice.", `"it's fine"`, "“it’s\nfine”"],
    ["Prices:  10\u00a0€ – a month", "10 € - a month", "10\u00a0€ – a month"],
    ["It is **very** fast, they say.", "is very fast", "is **very** fast"],
    ["A cafe\u0301 opened. Nobody came.", "a café opened", "A cafe\u0301 opened"],
    ["We tested 40 kites in May.", "tested 50 kites in May", "tested 40 kites in May"],
    [
      "前言。咖啡豆要现磨，水温九十度。后记。",
      "咖啡豆要现磨,水温90度。",
      "咖啡豆要现磨，水温九十度。",
    ],
    ["😀😀 smile 😀 now", "SMILE 😀", "smile 😀"],
  ];
  for (const [text, quote, passage] of cases) assert.equal(closestPassage(text, quote), passage);
  assert.equal(closestPassage("abc", "xyz"), undefined);
  assert.equal(closestPassage("abc", "B"), undefined);
});

Deno.test("a misquoted stretch is found anywhere in a long text", () => {
  const random = new Random(7);
  const word = () =>
    Array.from({ length: random.integer(2, 8) }, () => random.pick([..."etaoinshrdlu"])).join("");
  const words = Array.from({ length: 5000 }, word);
  const text = words.join(" ");
  for (let round = 0; round < 30; round++) {
    const start = random.integer(0, 4800);
    const stretch = words.slice(start, start + random.integer(8, 150));
    const misquoted = stretch.with(random.integer(3, stretch.length - 4), "xxx").join("\n");
    assert.equal(closestPassage(text, misquoted), stretch.join(" "));
  }
});
