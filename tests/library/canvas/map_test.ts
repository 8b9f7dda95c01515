import assert from "node:assert/strict";
import { join } from "node:path";
import { browserTest, openFile } from "../../support/browser.ts";
import { bookmark, CanvasBuilder, exampleCanvas, manyBookmarks } from "../../support/canvas.ts";
import { CHECKOUT } from "../../support/program.ts";
import { Sandbox } from "../../support/sandbox.ts";

async function mapOf(box, input, source = "canvas") {
  const path = typeof input === "string" ? input : input.writeZip(box.path(`${source}.zip`));
  await box.json(["sync", path, "--source-id", source, "--mode", "snapshot"]);
  const summary = await box.json(["map", source, "--output", `${source}.svg`]);
  return { ...summary, svg: Deno.readTextFileSync(summary.path) };
}

/** The texts that Chromium draws outside the box that they belong to, or outside the picture. */
function overflowing(page) {
  return page.evaluate(() => {
    const within = (inner, outer) =>
      inner.x >= outer.x && inner.x + inner.width <= outer.x + outer.width &&
      inner.y >= outer.y && inner.y + inner.height <= outer.y + outer.height;
    const picture = document.documentElement.viewBox.baseVal;
    return [...document.querySelectorAll("text")].filter((text) => {
      const box = [...text.parentElement.querySelectorAll("rect")].at(-1).getBBox();
      return !within(text.getBBox(), box) || !within(box, picture);
    }).map((text) => text.textContent);
  });
}

Deno.test("the picture in the docs is the map of the example", async () => {
  await using box = new Sandbox();
  const { svg, cards, groups, text_cards, edges } = await mapOf(
    box,
    join(CHECKOUT, "demo/canvas"),
    "example",
  );
  assert.deepEqual([cards, groups, text_cards, edges], [7, 3, 2, 6]);
  assert.equal(svg, Deno.readTextFileSync(join(CHECKOUT, "docs/images/map.svg")));
  assert.equal((await box.run(["map"])).stdout, svg);
  assert.equal(`${(await box.json(["map", "--json"])).svg}\n`, svg);
});

Deno.test("cards keep their places and counts, and a copy is marked", async () => {
  await using box = new Sandbox();
  const { svg } = await mapOf(box, exampleCanvas().card("Z", manyBookmarks(1200), { at: null }));
  assert.match(
    svg,
    /"card"><rect x="900" y="100" width="500" height="400".*>A-1 · Bread<.*>2 book/,
  );
  assert.match(svg, /"card copy">.*stroke-dasharray.*>Copy of A · 4 bookmarks</);
  assert.match(svg, />Home<tspan[^>]*>5 bookmarks</);
  assert.match(svg, />Feed it daily\.</);
  assert.match(svg, />Not on the canvas<[^]*>Z · Card<.*>1,200 bookmarks<.*>and 1,19\d more</);
});

Deno.test("arrowheads touch the nodes that the direction names", async () => {
  await using box = new Sandbox();
  const canvas = new CanvasBuilder();
  for (const [row, direction] of ["forward", "reverse", "both", "none"].entries()) {
    canvas.text(`from${row}`, "", [0, row * 200, 100, 100])
      .text(`to${row}`, "", [500, row * 200, 100, 100])
      .edge(`from${row}`, `to${row}`, { direction, fromSide: "", toSide: "" });
  }
  const { svg } = await mapOf(box, canvas);
  const tips = svg.split("\n").filter((line) => line.includes('class="edge"'))
    .map((line) => [...line.matchAll(/points="(\S+)/g)].map(([, tip]) => tip));
  assert.deepEqual(tips, [["500,50"], ["100,250"], ["100,450", "500,450"], []]);
});

Deno.test("cards that a backup piled up are pointed out", async () => {
  await using box = new Sandbox();
  const at = [0, 0, 500, 400];
  const piled = new CanvasBuilder().card("A-1", [], { at }).card("A-2", [], { at });
  assert.match((await mapOf(box, piled)).warnings.join(), /hides 1 card/);
});

Deno.test("a picture replaces no other kind of file, and goes into no package", async () => {
  await using box = new Sandbox();
  const directory = exampleCanvas().writeDirectory(box.path("package"));
  await mapOf(box, exampleCanvas());
  for (const name of ["canvas.zip", "new.png"]) {
    assert.match(await box.error(["map", "--output", name]), /is no \.svg file/);
  }
  assert.match(await box.error(["map", "--output", join(directory, "map.svg")]), /canvas package/);
  assert.match((await box.terminal(["map"])).text, /Name a file for the picture/);
  assert.match((await box.terminal(["map", "--output", "canvas.svg"])).text, /^Drew 5 cards, 3 gr/);

  await box.json(["sync", box.write("links.txt", "https://bread.example/"), "--source-id", "list"]);
  const { code, stdout, stderr } = await box.run(["map", "list"]);
  assert.deepEqual([code, stdout], [1, ""]);
  assert.match(stderr, /list is no Bookmark Canvas/);
});

const MARKUP = `</text><script>alert("x")</script> & <img src=x onerror=alert(1)> \x1b`;
const AWKWARD_TEXTS = [
  MARKUP,
  "很长的中文标题，没有任何空格，（还有括号）。".repeat(9),
  "WWWMMM@%".repeat(30),
  "OOO GQ bdgh 0123456789 ".repeat(20),
  "Щёлочь Œuvre Ångström 한국어 にほんご ".repeat(9),
  `https://long.example/${"segment/".repeat(40)}`,
];

browserTest(
  "in Chromium, long and Chinese text fits its box and markup stays text",
  async (browser) => {
    await using box = new Sandbox();
    const canvas = new CanvasBuilder();
    for (const [row, text] of AWKWARD_TEXTS.entries()) {
      for (const [column, [width, height]] of [[500, 400], [180, 120], [30, 20]].entries()) {
        const id = `${row}-${column}`, x = column * 1500, y = row * 600;
        const items = [bookmark(text, "https://a.example/")];
        const color = '"/><script>alert(2)</script>';
        canvas.card(id, items, {
          id,
          title: text.slice(0, 60),
          description: text,
          color,
          at: [x, y, width, height],
        })
          .text(`text ${id}`, `# ${text}\n- ${text}`, [x + 800, y, width, height])
          .group(`group ${id}`, text, [x - 20, y - 40, width + 40, height + 60])
          .edge(id, `text ${id}`, { label: text }).edge(id, id, { fromSide: "left", label: text });
      }
    }
    const { page, problems } = await openFile(browser, (await mapOf(box, canvas)).path);
    assert.deepEqual(await overflowing(page), []);
    assert.equal(await page.locator(".card").count(), 18);
    assert.equal(await page.locator("script, img, parsererror").count(), 0);
    assert.match(await page.locator(".group text").first().textContent(), /^<\/text><script>alert/);
    assert.deepEqual(problems, []);
  },
);
