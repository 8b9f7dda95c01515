import assert from "node:assert/strict";
import { fold } from "../../src/base/text/fold.ts";

Deno.test("case, accents, width and Unicode form fold away in every script", () => {
  const alike = [
    ["cafe", "Café", "CAFE\u0301", "ｃａｆé"],
    ["strasse", "Straße", "STRAẞE"],
    ["istanbul", "İstanbul", "ıstanbul"],
    ["οδοσ", "ΟΔΟΣ", "οδός"],
    ["елка", "Ёлка"],
    ["lodz", "Łódź"],
    ["ガイド", "ｶﾞｲﾄﾞ", "ガイド".normalize("NFD")],
    ["한국", "한국".normalize("NFD")],
    ["sql数据", "SQL数据", "ＳＱＬ数据"],
  ];
  for (const spellings of alike) {
    for (const spelling of spellings) assert.equal(fold(spelling), spellings[0]);
  }
});

Deno.test("a mark that makes another letter stays", () => {
  assert.notEqual(fold("ガ"), fold("カ"));
  assert.notEqual(fold("कि"), fold("क"));
});

Deno.test("a pile of marks on one letter is cut short, since sorting it takes quadratic time", () => {
  // Each pair is out of canonical order, and folding keeps both of its marks.
  for (const pair of ["\u20d0\u0e38", "\u20d0\uff9e", "\u{1d185}\u{1d165}"]) {
    assert.equal(fold(`a${pair.repeat(100_000)} Next`), `${fold(`a${pair.repeat(15)}`)} next`);
  }
  assert.equal(fold(`a${"\u0301\u0316".repeat(100_000)}b`), "ab");
});
