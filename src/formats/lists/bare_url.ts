// Full-width punctuation ends a URL even where no space follows, and so does a comma before another.
const URL_END = /[\s<>"`，。；：！？、（）「」『』《》【】“”]|[,;]https?:\/\/|$/g;
const TRAILING_PUNCTUATION = ".,;:!?'*~’…";
const BRACKETS: Record<string, string> = { ")": "(", "]": "[", "}": "{" };

/** The URL that runs from `start` in prose, without the punctuation of the sentence around it. */
export function bareUrlAt(text: string, start: number): string {
  URL_END.lastIndex = start;
  return withoutTrailingPunctuation(text.slice(start, URL_END.exec(text)!.index));
}

/** A closing bracket stays if the URL opened it, as in `/wiki/Rust_(fungus)`. */
function withoutTrailingPunctuation(url: string): string {
  const surplus = new Map(
    Object.entries(BRACKETS).map(([close, open]) => [
      close,
      url.split(close).length - url.split(open).length,
    ]),
  );
  let end = url.length;
  for (;; end--) {
    const last = url[end - 1]!;
    const unmatched = surplus.get(last) ?? 0;
    if (unmatched > 0) surplus.set(last, unmatched - 1);
    else if (!TRAILING_PUNCTUATION.includes(last)) return url.slice(0, end);
  }
}
