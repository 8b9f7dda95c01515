import assert from "node:assert/strict";
import { savePages, urlOf } from "../../pages/support.ts";
import { Tmux } from "../../support/tmux.ts";
import { Desktop, otters } from "../support.ts";

const LONG_URL = `https://h.test/${"long/".repeat(30)}end`;

async function picker(box, bookmarks, flags = "") {
  await box.add(bookmarks);
  const tmux = await Tmux.start(box);
  await tmux.type(`bmr find ${flags}; echo "exit $?"; stty -a | grep -o ' echo '`, "Enter");
  await tmux.shows(/type to search/);
  return tmux;
}

Deno.test("the picker searches as you type, shows where it matched, and Enter opens", async () => {
  await using box = new Desktop();
  const note = `${"filler ".repeat(40)}the stoat sleeps here`;
  await using tmux = await picker(box, [...otters(3), { url: LONG_URL, title: "白鼬", note }]);
  await tmux.shows(/^▌ Otter 3 .*\n {2}Otter 2 /m);
  await tmux.type("stoa");
  const screen = await tmux.shows(/^› stoa\n── 1 bookmark .*\n▌ 白鼬[^]*….*the stoat sleeps/);
  assert(screen.includes(LONG_URL), screen);

  await tmux.type("", "C-w");
  await tmux.type("zebra", "Enter");
  await tmux.shows(/^› zebra\n── no bookmark matches/);
  await tmux.type("", "C-u");
  await tmux.type("otter 2", "Enter");
  const after = await tmux.shows(/Opened Otter 2\n.*\nexit 0\n echo/);
  assert.doesNotMatch(after, /Esc leaves/);
  assert.deepEqual(box.opened, ["https://h.test/2"]);
});

Deno.test("the picker scrolls past its first page, opens and stays, and follows a resize", async () => {
  await using box = new Desktop();
  await using tmux = await picker(box, otters(100), "--sort oldest");
  await tmux.type("", ...Array(7).fill("PageDown"), "Down", "Down", "Up", "C-o");
  await tmux.shows(/▌ Otter 72 [^]*Opened\./);
  assert.deepEqual(box.opened, ["https://h.test/72"]);
  await tmux.run("resize-window", "-x", "40", "-y", "12");
  await tmux.shows(/^›\n── 100 bookmarks[^]*▌ Otter 72\n[^]*^─{39}\n {2}Otter 72\n/m);
});

Deno.test("Esc and Ctrl-C leave the picker, with the terminal as it was", async () => {
  await using box = new Desktop();
  const title = "Bell\x07\x1b]0;owned\x07\x1b[2J";
  for (const key of ["Escape", "C-c"]) {
    await using tmux = await picker(box, [{ url: "https://h.test/", title }]);
    await tmux.shows(/▌ Bell\ufffd\ufffd\]0;owned/);
    await tmux.type("", key);
    await tmux.shows(/bmr find[^]*exit 130\n echo/);
  }
  assert.deepEqual(box.opened, []);
});

Deno.test("without a terminal, find with no words is still bad usage", async () => {
  await using box = new Desktop();
  const { code, stdout } = await box.run(["find"]);
  assert.equal(code, 2);
  assert.match(JSON.parse(stdout).error, /WORD is missing/);
});

Deno.test("the picker finds a page by its saved text, and shows the passage", async () => {
  await using box = new Desktop();
  savePages(box, { burrows: "## Winter\nThe stoat turns white." });
  await using tmux = await picker(box, [...otters(3), { url: urlOf("burrows"), title: "Notes" }]);
  await tmux.type("stoats");
  await tmux.shows(/^▌ Notes[^]*§ Winter\n *› The stoat turns white/m);
});
