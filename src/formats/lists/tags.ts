// Tags as people write them beside a link: `#sailing #trip-planning`, or buku's comment.

const NAME = String.raw`#[\p{L}\p{M}\p{N}_/-]+`;
/** A run starts after a space or a link, so `C#` is none. Its tags may touch, as in `#a#b`. */
const RUN = new RegExp(String.raw`(?<=^|[\s,，(（])(?:${NAME})+`, "gu");
const WORD_OF_TAGS = new RegExp(`^(?:${NAME})+,?$`, "u");
const COMMENT = /^<!--\s*TAGS:([^]*)-->$/i;

/** `#12` is the number of something, and no tag. */
export function hashtagsIn(text: string): string[] {
  if (!text.includes("#")) return [];
  return [...text.matchAll(RUN)].flatMap(([run]) => run.split("#"))
    .filter((name) => /\p{L}/u.test(name));
}

export function tagsInComment(html: string): string[] {
  return COMMENT.exec(html)?.[1]?.split(",") ?? [];
}

/** The text less the tags at its start and its end. One inside a sentence is also a word of it. */
export function withoutHashtags(text: string): string {
  if (!text.includes("#")) return text;
  const words = text.split(/(?<=\s)/);
  const isText = (word: string): boolean =>
    word.trim() !== "" && !(WORD_OF_TAGS.test(word.trim()) && /\p{L}/u.test(word));
  return words.slice(words.findIndex(isText), words.findLastIndex(isText) + 1).join("");
}
