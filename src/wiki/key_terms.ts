import { fold } from "../base/text/fold.ts";
import { characterCount, compareText } from "../base/text/strings.ts";

const STOP_WORDS = new Set(
  `about after again against all also and any are because been before being between both but can
  could did does doing done each either every for from had has have her here him his how into its
  just may might more most much must not off once only other our out over own per same shall she
  should some such than that the their them then there these they this those through too under
  until upon very via was were what when where whether which while who whom whose why will with
  within without would yet you your
  一个 不是 为什么 什么 他们 以及 但是 其中 可以 可能 哪个 哪些 因为 如何 如果 应该 已经 怎么 怎样 我们
  或者 所以 是否 没有 这个 这些 还是 那些 都是`.split(/\s+/),
);

/** The most frequent words of some texts, folded. Text without spaces is split by dictionary. */
export function keyTerms(texts: string[], most: number): string[] {
  const segmenter = new Intl.Segmenter("en", { granularity: "word" });
  const counts = new Map<string, number>();
  for (const run of texts.flatMap((text) => fold(text).match(/[\p{L}\p{M}\p{N}]+/gu) ?? [])) {
    const words = isAscii(run) ? [run] : [...segmenter.segment(run)].map((part) => part.segment);
    for (const word of words.filter(isTelling)) counts.set(word, (counts.get(word) ?? 0) + 1);
  }
  return [...counts].sort(([a, m], [b, n]) => n - m || compareText(a, b))
    .slice(0, most).map(([word]) => word);
}

function isTelling(word: string): boolean {
  const shortest = isAscii(word) ? 3 : 2;
  return characterCount(word) >= shortest && /\p{L}/u.test(word) && !STOP_WORDS.has(word);
}

function isAscii(word: string): boolean {
  return /^\w+$/.test(word);
}
