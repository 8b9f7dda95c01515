import assert from "node:assert/strict";
import { renderHtml } from "../../../src/research/report/html.ts";
import { Outline } from "../../../src/research/report/outline.ts";
import { browserTest, openFile } from "../../support/browser.ts";
import { Sandbox } from "../../support/sandbox.ts";
import {
  essay,
  greenhouse,
  HOSTILE,
  hostile,
  QUOTES,
  ReportDataBuilder,
  screenedGreenhouse,
  teaGarden,
} from "./invented.ts";

const WIDE = { width: 1280, height: 800 };
const NARROW = { width: 320, height: 640 };

const onScreen = (element) => {
  const { x, y, height } = element.getClientRects()[0];
  return element.contains(document.elementFromPoint(x + 2, y + height / 2));
};

/** The text that has the colour of the opened quote. */
function highlighted() {
  const colourOf = (mark) => getComputedStyle(mark).backgroundColor;
  const colour = colourOf(document.querySelector("mark:target"));
  return [...document.querySelectorAll(".saved:has(:target) mark")]
    .filter((mark) => colourOf(mark) === colour).map((mark) => mark.textContent).join("");
}

/** The lowest contrast between any visible text and what lies behind it, as WCAG measures it. */
function lowestContrast() {
  const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const luminance = (colours) => {
    for (const colour of colours) {
      canvas.fillStyle = colour;
      canvas.fillRect(0, 0, 1, 1);
    }
    const [r, g, b] = [...canvas.getImageData(0, 0, 1, 1).data].map((byte) => byte / 255)
      .map((part) => part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const behind = (at) =>
    at ? [...behind(at.parentElement), getComputedStyle(at).backgroundColor] : [];
  const ratios = [...document.querySelectorAll("body *")]
    .filter((at) => at.checkVisibility() && at.childElementCount === 0 && at.textContent.trim())
    .map((at) => luminance([getComputedStyle(at).color]) / luminance(behind(at)));
  return Math.min(...ratios.map((ratio) => Math.max(ratio, 1 / ratio)));
}

function long() {
  const task = new ReportDataBuilder();
  for (let at = 100; at < 300; at++) {
    const source = task.page(`https://a.example/${at}`, `Page ${at}`, `Text ${at}.`);
    task.claim("q1", "So it says.", [[source, `Text ${at}.`]]);
  }
  task.question("q1", "Is it so?", "It is.", ["c1"]);
  return task.build();
}

browserTest("report.html in Chromium", async (browser, test) => {
  await using box = new Sandbox();
  const step = (name, data, options, check) =>
    test.step(name, async () => {
      const path = box.write("report.html", renderHtml(new Outline(data)));
      const { page, problems } = await openFile(browser, path, { viewport: WIDE, ...options });
      await using _page = page;
      await check(page, problems);
      assert.deepEqual(problems, []);
    });

  await step(
    "opens with the counts, and the answers come first",
    greenhouse(),
    {},
    async (page) => {
      const opening = (await page.innerText("header")).replace(/\s+/g, " ");
      assert.match(
        opening,
        /Incomplete: 3 read, 1 excluded, 1 blocked, 2 unread 2 of 5 quotes rest on/,
      );
      assert.equal(await page.locator("main section").first().getAttribute("id"), "answers");
      assert(await page.locator(".answer .rich p").first().evaluate(onScreen));
      const supplied = await page.locator("blockquote:has(.badge:text('supplied text')) .quote");
      assert.deepEqual(await supplied.allInnerTexts(), [QUOTES.memory, QUOTES.memory]);
    },
  );

  await step("cautions come before the summary", screenedGreenhouse(900), {}, async (page) => {
    assert.match(
      await page.innerText("header"),
      /900 screened.*searched, not read.*<b>journal<.b>.*never shown the text.*Heron is the safer/s,
    );
    assert(await page.locator(".cautions li").last().evaluate(onScreen));
    await page.click("summary");
    assert.equal(await page.locator("details a:visible").count(), 900);
  });

  await step("an open quote covers none of a wide report", greenhouse(), {}, async (page) => {
    await page.locator(".quote").first().click();
    const report = await page.locator("main").boundingBox();
    const panel = await page.locator(".saved:has(:target) .panel").boundingBox();
    assert(report.x >= 0 && report.x + report.width <= panel.x);
  });

  for (const viewport of [WIDE, NARROW]) {
    const name = `each quote opens to its place and closes again, ${viewport.width} pixels wide`;
    await step(name, greenhouse(), { viewport }, async (page) => {
      const quotes = await page.locator(".quote").all();
      assert.equal(quotes.length, 7);
      for (const quote of quotes) {
        await quote.evaluate((element) => element.scrollIntoView({ block: "center" }));
        const place = await page.evaluate(() => scrollY);
        await quote.click();
        const mark = page.locator("mark:target");
        assert.equal(await page.evaluate(highlighted), await quote.innerText());
        assert(await mark.evaluate(onScreen));
        assert.match(await page.innerText(".about:visible"), /Projects › Greenhouse\s+Cards\s+A-1/);
        await page.click(".close:visible");
        await mark.waitFor({ state: "detached" });
        assert.equal(await page.locator(".saved:visible").count(), 0);
        assert.equal(await page.evaluate(() => scrollY), place);
      }
    });
  }

  await step("[c1] opens its quote in the formatted page", essay(), {}, async (page) => {
    assert.deepEqual(await page.locator(".answer td").allInnerTexts(), ["2.0", "900c1c2"]);
    assert.deepEqual(await page.locator(".answer .id").allInnerTexts(), ["c1", "c2", "c3"]);
    assert.doesNotMatch(await page.innerText("body"), /confidence/);
    await page.locator(".cite").first().click();
    assert.equal(
      await page.evaluate(highlighted),
      "Jobs are now journalled by default, and the --fsync flag is gone.",
    );
    assert.equal(await page.innerText(".text h5"), "Heron 2.0");
    assert.equal(await page.getAttribute(".text a", "href"), "https://heron.example/docs/upgrade");
    assert.match(await page.innerText(".text"), /A graph <script>alert/);
    assert.equal(await page.locator("script, img").count(), 0);
  });

  await step("a quote opens by keyboard, and Back closes it", greenhouse(), {}, async (page) => {
    await page.press("#c1 .quote", "Enter");
    await page.locator("mark:target").waitFor();
    await page.keyboard.press("Tab");
    assert.equal(await page.innerText(":focus"), "Close");
    await page.goBack();
    await page.locator(".saved").first().waitFor({ state: "hidden" });
  });

  await step("each square of the picture leads to its URL", greenhouse(), {}, async (page) => {
    const squares = await page.locator(".squares a").evaluateAll((links) =>
      links.map((
        link,
      ) => [link.classList[1], document.querySelector(`${link.hash} .badge`).textContent])
    );
    const standings = [
      "reviewed",
      "reviewed",
      "reviewed",
      "excluded",
      "blocked",
      "unread",
      "unread",
    ];
    assert.deepEqual(squares, standings.map((at) => [at, at.replace("reviewed", "read")]));
    const deadLinks = await page.locator("a[href^='#']:not([href='#closed'])")
      .evaluateAll((links) =>
        links.map((at) => at.hash).filter((at) => !document.querySelector(at))
      );
    assert.deepEqual(deadLinks, []);
  });

  await step("a long report still leads to its last page and quote", long(), {}, async (page) => {
    await page.locator(".squares a").last().click();
    const title = page.locator(".page:target h4");
    assert.equal(await title.innerText(), "Page 299");
    await page.waitForFunction(onScreen, await title.elementHandle());
    await page.click(".page:target .id");
    await page.click(".claim:target .quote");
    assert.equal(await page.innerText("mark:target"), "Text 299.");
  });

  await step("gaps, conflicts and failed pages need no click", greenhouse(), {}, async (page) => {
    assert.equal(await page.locator(".concerns a").count(), 5);
    const open = await page.innerText("#conflicts") + await page.innerText("#open");
    for (
      const text of [
        "a figure for Heron",
        "promises no loss",
        "page not found",
        "jina: no reply in time",
      ]
    ) {
      assert(open.includes(text), text);
    }
  });

  for (const colorScheme of ["light", "dark"]) {
    await step(`text is legible in ${colorScheme}`, greenhouse(), { colorScheme }, async (page) => {
      const contrast = await page.evaluate(lowestContrast);
      assert(contrast >= 4.5, `the lowest contrast is ${contrast}`);
    });
  }

  await step("print is dark on white, without panels", greenhouse(), {}, async (page) => {
    await page.click("#c1 .quote");
    await page.emulateMedia({ media: "print", colorScheme: "dark" });
    assert.equal(await page.locator("nav:visible, .saved:visible").count(), 0);
    const paper = await page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    assert.equal(paper, "rgb(255, 255, 255)");
    assert(await page.evaluate(lowestContrast) >= 4.5);
    const pages = new TextDecoder().decode(await page.pdf({ format: "A4" })).match(
      /\/Type \/Page\b/g,
    );
    assert(pages.length >= 4 && pages.length <= 8, `${pages.length} pages`);
  });

  await step("Chinese fits a phone", teaGarden(), { viewport: NARROW }, async (page) => {
    assert.equal(await page.getAttribute("html", "lang"), "zh-Hans");
    assert.equal(await page.locator("h2").first().innerText(), "结论");
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), NARROW.width);
  });

  await step("markup in any text stays text", hostile(), { viewport: NARROW }, async (page) => {
    assert.equal(await page.locator("script, img, [onerror], [href^=javascript]").count(), 0);
    const summary = await page.innerText(".summary");
    assert(summary.startsWith(HOSTILE.split("\n")[0]));
    assert(summary.includes("![leak](https://evil.example/p.png) [click](javascript:alert(1))"));
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), NARROW.width);
    await page.locator(".quote").first().press("Enter");
    assert((await page.innerText(".text:visible")).startsWith(`Before. ${HOSTILE.split("\n")[0]}`));
  });

  await step(
    "its policy would stop what escaping missed",
    greenhouse(),
    {},
    async (page, problems) => {
      const stopped = await page.evaluate(() =>
        new Promise((resolve) => {
          const directives = new Set();
          document.addEventListener("securitypolicyviolation", ({ effectiveDirective }) => {
            if (directives.add(effectiveDirective).size === 3) resolve([...directives].sort());
          });
          const markup = "<img src=x.png><script>alert(1)</script><style>p { color: red }</style>";
          document.body.append(document.createRange().createContextualFragment(markup));
        })
      );
      assert.deepEqual(stopped, ["img-src", "script-src-elem", "style-src-elem"]);
      await page.close();
      assert(problems.splice(0).every((problem) => problem.includes("Content Security Policy")));
    },
  );
});
