import { htmlToMarkdown } from "@mdream/js";

/** The converter would keep these as HTML. Each is treated as the tag on its right instead. */
const PLAIN_TAGS = {
  ...alias("div", "dl dd details address center"),
  ...alias("p", "dt summary"),
  ...alias("span", "u ins mark small abbr sub sup time bdo ruby rt rp"),
};

function alias(target: string, tags: string): Record<string, string> {
  return Object.fromEntries(tags.split(" ").map((tag) => [tag, target]));
}

export function toMarkdown(html: string): string {
  return htmlToMarkdown(html, {
    plugins: { tagOverrides: PLAIN_TAGS },
    clean: { emptyLinks: true, emptyLinkText: true, selfLinkHeadings: true, blankLines: true },
  });
}

/** Markdown without the addresses of its links, which are no part of what a page says. */
export function withoutTargets(markdown: string): string {
  return markdown.replace(/\]\([^()\s]*\)/g, "]");
}
