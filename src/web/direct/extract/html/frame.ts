import { type Element, removeAll, textLength } from "./dom.ts";

const FRAME_TAGS = "aside, footer, body > header, dialog, [hidden], [aria-hidden=true], " +
  "[role=navigation], [role=banner], [role=contentinfo], [role=dialog], [role=complementary], " +
  "[style*='display:none'], [style*='display: none']";

const FRAME_WORDS = new Set(
  ("nav navbar navigation menu sidebar side footer foot masthead breadcrumb breadcrumbs related " +
    "recommend recommended share sharing social cookie cookies consent newsletter subscribe " +
    "promo banner modal popup dialog ad ads advert advertisement widget toolbar pagination " +
    "signature login copyright hidden toc tags author byline userinfo profile").split(" "),
);

/**
 * Takes away what surrounds the content on most sites, and gives the element that holds the rest.
 * The libraries look for one article. This also keeps a thread, a list or a shop's page whole.
 */
export function removeFrame(body: Element): Element {
  removeAll(body, "script, template, button");
  removeMinor(body, body.querySelectorAll(FRAME_TAGS));
  const main = body.querySelector("main, [role=main]");
  const root = main && textLength(main) > textLength(body) * 0.3 ? main : body;
  removeMinor(root, root.querySelectorAll("[class], [id]").filter(isNamedAsFrame));
  undoLayoutTables(root);
  return root;
}

/** Older sites set their columns with tables, whose cells Markdown could not hold. */
function undoLayoutTables(root: Element): void {
  const isLayout = (table: Element): boolean =>
    table.querySelector("table, pre, ul, blockquote, h1, h2, h3, p + p") !== null;
  const layouts = new Set(root.querySelectorAll("table").filter(isLayout));
  const parts = root.querySelectorAll("table, thead, tbody, tr, th, td")
    .filter((part) => layouts.has(part.closest("table")!));
  for (const part of parts) {
    const block = root.ownerDocument.createElement("div");
    block.append(...part.childNodes);
    part.replaceWith(block);
  }
}

/** Takes away the blocks that are mostly links, innermost first. */
export function removeLinkLists(root: Element): void {
  for (const block of root.querySelectorAll("ul, ol, dl, div, table, section, header").reverse()) {
    const linked = block.querySelectorAll("a").reduce((sum, link) => sum + textLength(link), 0);
    if (linked > 0 && linked > textLength(block) * 0.6) block.remove();
  }
}

/** An element that holds much of the page is no frame, whatever it is called. */
function removeMinor(root: Element, elements: Element[]): void {
  const most = textLength(root) * 0.4;
  for (const element of elements) if (textLength(element) < most) element.remove();
}

function isNamedAsFrame(element: Element): boolean {
  const names = `${element.getAttribute("class")} ${element.getAttribute("id")}`;
  const words = names.replace(/(?<=[a-z])(?=[A-Z])/g, " ").toLowerCase().split(/[^a-z]+/);
  return words.some((word) => FRAME_WORDS.has(word)) && !element.closest("pre, code");
}
