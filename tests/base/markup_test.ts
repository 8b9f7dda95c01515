import assert from "node:assert/strict";
import * as fc from "fast-check";
import MarkdownIt from "markdown-it";
import { blockText, inlineText, webLink } from "../../src/base/text/markdown.ts";
import { html } from "../../src/base/text/markup.ts";

const markdown = new MarkdownIt({ html: true });
const hostile = fc.array(
  fc.constantFrom(..."\\`*_[]()<>#+-=!|~&;.:1a ", "&amp;", "<b>", "\n", "    "),
)
  .map((parts) => parts.join(""));

function parsed(source) {
  return markdown.parse(source, {}).flatMap((token) => token.children ?? [token])
    .filter(({ type }) => !type.startsWith("paragraph"));
}

Deno.test("any text stays text in Markdown", async () => {
  await fc.assert(
    fc.property(hostile, (text) => {
      const tokens = parsed(inlineText(text));
      assert(tokens.every(({ type }) => type === "text"));
      assert.equal(tokens.map(({ content }) => content).join(""), text.replace(/\s+/g, " ").trim());
      assert(parsed(blockText(text)).every(({ type }) => type === "text" || type === "hardbreak"));
    }),
    { seed: 4, numRuns: 2000 },
  );
});

Deno.test("a link leads to its URL, and only a web URL becomes one", () => {
  const [link] = parsed(webLink("a]b", "https://a.example/x_(y)?a=1&amp;b=<z>"));
  assert.equal(link.attrGet("href"), "https://a.example/x_(y)?a=1&amp;b=%3Cz%3E");
  assert.deepEqual(parsed(webLink("run", "javascript:alert(1)")).map(({ type }) => type), ["text"]);
});

Deno.test("the html template escapes strings and keeps nested templates", () => {
  const items = ["<i>", '"\x00'].map((text) => html`<b title="${text}">${text}</b>`);
  assert.equal(
    String(html`${items}${false}${0}`),
    '<b title="&#60;i&#62;">&#60;i&#62;</b><b title="&#34;\ufffd">&#34;\ufffd</b>0',
  );
});
