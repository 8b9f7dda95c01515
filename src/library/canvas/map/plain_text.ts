import { Parser } from "htmlparser2";
import markdownIt from "markdown-it";
import { clip } from "../../../base/text/strings.ts";
import { LONGEST_TEXT } from "./typeset.ts";

export interface Paragraph {
  text: string;
  kind: "heading" | "item" | "plain";
}

const RENDERER = markdownIt({ html: true, breaks: true });
const LINE_STARTS = /^(h[1-6]|li|p|div|br|tr|pre)$/;

/** The words of a card's Markdown, which may hold HTML, a line at a time and without the markup. */
export function paragraphsOf(markdown: string): Paragraph[] {
  const paragraphs: Paragraph[] = [{ text: "", kind: "plain" }];
  const parser = new Parser({
    onopentag(name) {
      if (!LINE_STARTS.test(name)) return;
      // The paragraph inside a list item is still that item.
      if (name === "p" && paragraphs.at(-1)!.kind === "item" && !paragraphs.at(-1)!.text.trim()) {
        return;
      }
      const kind = name === "li" ? "item" : name.startsWith("h") ? "heading" : "plain";
      paragraphs.push({ text: "", kind });
    },
    ontext: (text) => paragraphs.at(-1)!.text += text,
  });
  parser.end(RENDERER.render(clip(markdown, LONGEST_TEXT)));
  return paragraphs.filter(({ text }) => text.trim() !== "")
    .map(({ text, kind }) => ({ text: text.trim().replace(/==(\S.*?)==/g, "$1"), kind }));
}
