import { dirname, join } from "node:path";
import MarkdownIt from "markdown-it";
import { exists } from "../../src/base/storage/files.ts";
import { filesUnder } from "./files.ts";

/** The two READMEs and then the other pages, of a checkout or an installed package. */
export function manualPages(root) {
  return [
    join(root, "README.md"),
    join(root, "README.zh-CN.md"),
    ...filesUnder(join(root, "docs")).filter((path) => path.endsWith(".md")),
  ];
}

export function tokensOf(page) {
  return new MarkdownIt().parse(Deno.readTextFileSync(page), {})
    .flatMap((token) => token.children ?? [token]);
}

/** The links that lead to no file, or to no heading of it. */
export function brokenLinks(pages) {
  return pages.flatMap((page) =>
    tokensOf(page).map((token) => token.attrGet("href") ?? token.attrGet("src"))
      .filter((link) => link && !/^https?:/.test(link) && !leadsSomewhere(page, decodeURI(link)))
      .map((link) => `${page}: ${link}`)
  );
}

function leadsSomewhere(page, link) {
  const [file, anchor] = link.split("#");
  const target = file ? join(dirname(page), file) : page;
  if (!anchor || !exists(target)) return exists(target);
  return [...Deno.readTextFileSync(target).matchAll(/^#+ (.*)/gm)]
    .some(([, heading]) =>
      heading.toLowerCase().replace(/[^\p{L}\p{N}_ -]/gu, "").replaceAll(" ", "-") === anchor
    );
}
