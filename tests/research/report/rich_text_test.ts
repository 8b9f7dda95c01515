import assert from "node:assert/strict";
import * as fc from "fast-check";
import MarkdownIt from "markdown-it";
import { parsePage, parseProse, plainText } from "../../../src/research/report/rich_text/parse.ts";
import { toMarkdown } from "../../../src/research/report/rich_text/to_markdown.ts";

const viewer = new MarkdownIt({ html: true });
viewer.validateLink = () => true;

const rewritten = (markdown) => toMarkdown(parseProse(markdown, (id) => id === "c1"));

Deno.test("harmless formatting comes through as it was written", () => {
  const markdown = [
    "A *light*, **bold** and ~~struck~~ `Vec<T>`, and [a link](https://a.example/x).",
    "3. Third\n4. Fourth",
    "> Quoted",
    "| a | b |\n| --- | --- |\n| `x \\| y` | 1 \\| 2 |",
    "````\n```\n<b>\n````",
  ].join("\n\n");
  assert.equal(rewritten(markdown), markdown);
});

Deno.test("no Markdown becomes HTML, an image, or a link to anything but the web or a claim", () => {
  const pieces = [
    ...["<img src=x>", "<!--", "![", "!", "[", "]", "[c1]", "](", "(", ")", "javascript:a", "a"],
    ...["https://a.example/", "<file:///a>", "[a]: data:b", "[a]", "&lt;", "&#96;", "&#10;", "\\"],
    ...["`", "``", "```js", "~~~", "*", "**", "~~", "|", "\n|-|\n", "\n", "\n\n", " ", "    "],
    ...["- ", "1. ", "> ", "# ", "\t", "\r", "`<b>`"],
  ];
  fc.assert(
    fc.property(
      fc.string({ unit: fc.constantFrom(...pieces), maxLength: 30, size: "max" }),
      (markdown) => {
        const tokens = viewer.parse(rewritten(markdown), {}).flatMap((
          at,
        ) => [at, ...at.children ?? []]);
        for (const token of tokens) {
          assert.doesNotMatch(token.type, /html|image/);
          if (token.type === "link_open") assert.match(token.attrGet("href"), /^https:|^#c1$/);
          if (token.type === "fence") assert.equal(token.info, "");
        }
      },
    ),
    { seed: 17, numRuns: 3000 },
  );
});

Deno.test("a page keeps its line breaks, unless its lines were only wrapped to a width", () => {
  const shown = (text) => toMarkdown(parsePage(text, "https://a.example/"));
  assert.equal(shown("Tides turn\ntwice a day,\nmostly."), "Tides turn twice a day, mostly.");
  assert.equal(shown("Tides\nThey turn."), "Tides\\\nThey turn.");
});

Deno.test("emphasis nested thousands deep keeps its words", () => {
  const text = `${"*a ".repeat(20_000)}core${" b*".repeat(20_000)}`;
  assert.match(plainText(parsePage(text, "https://a.example/")), /a core b/);
});
