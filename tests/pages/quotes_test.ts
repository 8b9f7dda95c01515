import assert from "node:assert/strict";
import { closestPassage, isTrivialQuote, originalOf } from "../../src/pages/quotes.ts";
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

Deno.test("the closest passage is never cut inside markup", () => {
  const cases = [
    [
      "See [the long guide](https://a.example/x_(y)) now.",
      "See the lung",
      "See [the long guide](https://a.example/x_(y))",
    ],
    ["Use `a` or `impl Trait for T` here.", "Trait for T hare", "`impl Trait for T` here"],
    ["It is **not at all** slow today.", "at all slow todai", "**not at all** slow today"],
  ];
  for (const [text, quote, passage] of cases) assert.equal(closestPassage(text, quote), passage);
});

Deno.test("a quote matches whatever its white space, quotation marks and Markdown", () => {
  const cases = [
    ["Oh, it’s “fine”\n  today.", `it's "fine" today`, "it’s “fine”\n  today"],
    ["Call `async fn` in [traits][rfc] now.", "async fn in traits", "`async fn` in [traits][rfc]"],
    [
      "> One **bold**\n> step\n\n- and _a_ list",
      "One bold step and a list",
      "One **bold**\n> step\n\n- and _a_ list",
    ],
    ["Use plain words.", "`plain`  **words**", "plain words"],
    ["咖啡豆要\n现磨，「水温」九十度。", "要现磨，“水温”九十", "要\n现磨，「水温」九十"],
    ["😀 a\\_b 😀 c", "a_b 😀", "a\\_b 😀"],
  ];
  for (const [text, quote, original] of cases) assert.equal(originalOf(text, quote), original);
  for (const quote of ["is fast", "5 + 3", "It Is", "** **", "\ud83d"]) {
    assert.equal(originalOf("It is not fast: 5 - 3 😀", quote), undefined, quote);
  }
});

Deno.test("a quote is trivial unless it has some words", () => {
  const trivial = [
    "e",
    "of the",
    "documentation",
    "[a](https://long.example/address)",
    "... --- !!!",
    "风筝",
  ];
  assert.deepEqual(trivial.filter((quote) => !isTrivialQuote(quote)), []);
  assert.deepEqual(["stable in 1.75", "水温九十度"].filter(isTrivialQuote), []);
});
