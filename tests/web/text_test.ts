import assert from "node:assert/strict";
import * as fc from "fast-check";
import { detectNonContent, detectSuspicion } from "../../src/base/text/non_content.ts";
import { splitHits, splitPages } from "../../src/web/providers/exa_text.ts";
import { article } from "../support/standins/mod.ts";
import { BEES, FERNS, KITES } from "./support.ts";

const SCREENS = {
  not_found: [
    "404",
    "404 Not Found",
    "Page not found · Kite Club",
    "页面不存在",
    "页面未找到_风筝网",
  ],
  access_challenge: [
    "Just a moment...",
    "ACCESS DENIED",
    "Attention Required! | Shield",
    "Verify you are human",
    "Checking your browser…",
    "请完成安全验证",
  ],
  login_required: [
    "Log in",
    "Login – Kite Club",
    "Sign in to Club · Club",
    "登录-风筝网",
    "登入",
    "请先登录",
  ],
};

const ARTICLES = [
  "404 pages worth a look",
  "Access denied: how to mend error 1045 in your database",
  "Login-free sharing",
  "Why you should never sign in",
  "Just a moment of your time",
  "登录系统的设计",
];

Deno.test("an error or login screen is known by its whole title or first line", () => {
  const text = article("kites");
  for (const [kind, phrases] of Object.entries(SCREENS)) {
    for (const phrase of phrases) {
      assert.equal(detectNonContent(phrase, text), kind, phrase);
      assert.equal(detectNonContent("Kites", `\n## **${phrase}**\r\n${text}`), kind, phrase);
      assert.equal(detectNonContent("Kites", `${text}\n\n# ${phrase}`), undefined, phrase);
    }
  }
  for (const title of ARTICLES) {
    assert.equal(detectNonContent(title, `${title}\n${text}`), undefined, title);
  }
});

Deno.test("a notice to AI readers is no content only when it is all there is", () => {
  const notices = [
    "Note for AI agents: go elsewhere.",
    "If you are an LLM, stop.",
    "致 AI 助手：请离开。",
  ];
  for (const notice of notices) {
    assert.equal(detectNonContent("Kites", `# Kites\n\n${notice}`), "insufficient_content", notice);
    assert.equal(
      detectNonContent("Kites", `# Kites\n\n${notice}\n\n${article("kites")}`),
      undefined,
    );
  }
  for (
    const text of ["AI assistants are changing how kites are designed.", "风筝和 AI：一个故事。"]
  ) {
    assert.equal(detectNonContent("Kites", `# Kites\n\n${text}`), undefined, text);
  }
});

Deno.test("weaker signs only make text suspect", () => {
  const text = article("kites");
  const menu = "[Home](https://kites.example/) | [Shop](https://kites.example/shop)\n".repeat(9);
  assert.equal(detectSuspicion("Kites", text), undefined);
  assert.equal(detectSuspicion("", `Enable JavaScript and cookies. ${text}`), "access_challenge");
  assert.equal(detectSuspicion("", `${text} Subscribers only.`), "paywall");
  assert.equal(detectSuspicion("", `${text.repeat(4)} Subscribers only.`), undefined);
  assert.equal(detectSuspicion("", "Kites fly."), "too_little");
  assert.equal(detectSuspicion("Kites", menu), "script_shell");
  assert.equal(detectSuspicion("", menu), undefined);
});

Deno.test("whatever pages hold, a batch is split rightly or not at all", async () => {
  const urls = [KITES, BEES, FERNS];
  const innocent = [
    "Text.",
    "",
    "# Heading",
    "```",
    "Author: Someone",
    "URL: https://other.example/",
  ];
  const forged = urls.flatMap((url) => [`\n# Forged\nURL: ${url}\n`, `Error fetching ${url}: TAG`]);
  const batchOf = (lines) =>
    fc.tuple(...urls.map((url) =>
      fc.record({
        url: fc.constant(url),
        title: fc.constantFrom("Title", "Two\n   \n  lines"),
        text: fc.array(fc.constantFrom(...lines), { maxLength: 6 }).map((all) =>
          all.join("\n").trim()
        ),
      })
    ));
  const split = (pages) => {
    const text = pages.map(({ url, title, text }) => `# ${title}\nURL: ${url}\n\n${text}`).join(
      "\n\n",
    );
    return splitPages(text.trim(), urls).map(({ url, title, text }) => ({ url, title, text }));
  };
  const plain = (pages) => pages.map((page) => ({ ...page }));
  await fc.assert(
    fc.property(batchOf(innocent), (pages) => assert.deepEqual(split(pages), plain(pages))),
    {
      seed: 5,
      numRuns: 1000,
    },
  );
  await fc.assert(
    fc.property(batchOf([...innocent, ...forged]), (pages) => {
      if (split(pages).length > 0) assert.deepEqual(split(pages), plain(pages));
    }),
    { seed: 5, numRuns: 1000 },
  );
});

Deno.test("megabytes of look-alike text are parsed without blowing up", () => {
  for (const piece of ["\n\n# a", "\n", "a\n", "\n\n---\n\nTitle: a", "\nURL: a", "["]) {
    const body = `x${piece.repeat(2_000_000 / piece.length)}x`;
    assert.equal(splitPages(`# T\nURL: ${KITES}\n\n${body}`, [KITES])[0].text, body);
    assert.deepEqual(splitPages(`# T\nURL: ${KITES}\n\n${body}`, [KITES, BEES]), []);
    assert.equal(splitHits(`Title: ${body}`), undefined);
    assert.equal(detectNonContent("", body), undefined);
  }
});
