import type { HtmlDocument } from "./dom.ts";
import { removeFrame, removeLinkLists } from "./frame.ts";
import { byDefuddle, byReadability } from "./libraries.ts";
import { toMarkdown, withoutTargets } from "./markdown.ts";

/** Two readings that share this much of their words are the same content. */
const AGREED = 0.8;

/** Two that share less than this are different parts of the page. */
const UNRELATED = 0.3;

/** On a larger page the libraries might use up the time or the memory, and leave no text at all. */
const LIBRARY_ELEMENTS = 20_000;

/** Counted in UTF-8, which weighs a Chinese character about as its meaning does. */
const PARAGRAPH_BYTES = 250;

const TECHNICAL = "pre, math, script[type*=math]";
const THREAD = /DiscussionForumPosting|QAPage/;

/** The main content of a page, as Markdown. */
export function contentOf(document: HtmlDocument, url: string | undefined): string {
  const isHuge = document.querySelectorAll("*").length > LIBRARY_ELEMENTS;
  const root = removeFrame(isHuge ? document.body : document.body.cloneNode(true));
  const withLinkLists = toMarkdown(root.innerHTML);
  removeLinkLists(root);
  const unframed = toMarkdown(root.innerHTML);
  const chosen = isHuge ? unframed : vote(document, url, unframed);

  // A library often takes the first post of a thread for the article.
  if (lengthOf(chosen) < lengthOf(unframed) * 0.6 && isThread(document)) return unframed;
  // On an index, the links are the content.
  if (lengthOf(chosen) < lengthOf(withLinkLists) * 0.3 && !hasParagraph(chosen)) {
    return withLinkLists;
  }
  return chosen;
}

/**
 * Each way of extracting fails on some pages, but two rarely fail on the same page, so the majority
 * decides.
 */
function vote(document: HtmlDocument, url: string | undefined, unframed: string): string {
  const article = byReadability(document);
  const agreement = overlap(article, unframed);
  const isTechnical = document.querySelector(TECHNICAL) !== null;
  if (agreement > AGREED && !isTechnical) return article;

  const { text: third, knowsSite } = byDefuddle(document, url);
  if (knowsSite && hasParagraph(third)) return third;
  // Each reading is listed with how far the other two agree. The odd one out has the highest.
  const readings = [
    { text: third, others: agreement },
    { text: article, others: overlap(third, unframed) },
    { text: unframed, others: overlap(third, article) },
  ];
  if (isTechnical && readings.slice(1).some(({ others }) => others > AGREED)) return third;
  const noMajority = readings.every(({ others }) => others < UNRELATED);
  readings.sort((a, b) => noMajority ? lengthOf(b.text) - lengthOf(a.text) : a.others - b.others);
  return readings[0]!.text;
}

/** The share of their words that two texts have in common, from 0 to 1. */
function overlap(one: string, other: string): number {
  const [ones, others] = [wordsOf(one), wordsOf(other)];
  const unmatched = Map.groupBy(others, (word) => word);
  const shared = ones.filter((word) => unmatched.get(word)?.pop()).length;
  return 2 * shared / (ones.length + others.length || 1);
}

function wordsOf(markdown: string): string[] {
  return withoutTargets(markdown).match(/[\p{L}\p{N}]+/gu) ?? [];
}

function lengthOf(markdown: string): number {
  return withoutTargets(markdown).length;
}

function hasParagraph(markdown: string): boolean {
  return withoutTargets(markdown).split("\n")
    .some((line) => Buffer.byteLength(line) > PARAGRAPH_BYTES);
}

/** Whether the page is a forum thread. Forum software declares that in schema.org's terms. */
function isThread(document: HtmlDocument): boolean {
  return document.querySelectorAll("[itemtype], script[type*='ld+json']")
    .some((element) => THREAD.test(element.getAttribute("itemtype") ?? element.textContent));
}
