import assert from "node:assert/strict";
import { exists } from "../../../src/base/storage/files.ts";
import { Sandbox } from "../../support/sandbox.ts";
import { Tmux } from "../../support/tmux.ts";

const HOSTILE_TAG = "zz $(touch owned); `touch owned`:x";

async function syncTagged(box) {
  const tags = `sourdough,${HOSTILE_TAG}`;
  const file = box.write(
    "kitchen links.html",
    `<!DOCTYPE NETSCAPE-Bookmark-file-1><DL><DT><A HREF="https://h.test/" TAGS="${tags}">Rye</A></DL>`,
  );
  await box.json(["sync", file, "--source-id", "my kitchen"]);
}

const SHELLS = {
  bash: [["bash", "--norc"], 'eval "$(bookmark-research completion bash)"'],
  zsh: [["zsh", "-f"], 'autoload compinit; compinit -u -D; eval "$(bmr completion zsh)"'],
  fish: [
    ["fish", "--no-config", "--private"],
    "set fish_autosuggestion_enabled 0; bookmark-research completion fish | source",
  ],
};

for (const [shell, [start, load]] of Object.entries(SHELLS)) {
  Deno.test(`${shell} completes commands, flags, choices, sources, tags and files`, async () => {
    await using box = new Sandbox();
    await syncTagged(box);
    await using tmux = await Tmux.start(box, start, { columns: 120 });
    await tmux.type(`${load}; echo load''ed`, "Enter");
    await tmux.shows(/^loaded$/m);
    for (
      const [typed, completed] of [
        ["bookmark-research dupl", /bookmark-research duplicates$/m],
        ["bmr research service canc", /bmr research service cancel$/m],
        ["bmr find rye --no-r", /--no-refresh$/m],
        ["bmr duplicates --match ex", /--match exact$/m],
        ["bmr duplicates --match=si", /--match=similar$/m],
        ["bmr status m", /status my\\ kitchen$/m],
        ["bmr sync kit", /sync kitchen\\ links\.html$/m],
        ["bmr search --tag zz", /--tag zz.*:x$/m],
      ]
    ) {
      await tmux.type("", "C-u");
      await tmux.type(typed, "Tab");
      await tmux.shows(completed);
    }
    await tmux.type("", "Enter");
    await tmux.shows(/Rye[^]*1 bookmark/);
    assert(!exists(box.path("owned")));
  });
}

Deno.test("a completion says what each choice means, and changes nothing", async () => {
  await using box = new Sandbox();
  const answer = async (...typed) => (await box.run(["completion", "fish", "--", ...typed])).stdout;
  assert.match(await answer("wi"), /^words\nwiki\twrite, get, list/);
  assert.match(await answer("--db", "x", "wiki", "lis"), /^words\nlist\tList the pages\n$/);
  assert.match(await answer("help", "config", "un"), /^words\nunset\t/);
  assert.match(await answer("call", "list_b"), /^words\nlist_browsers\t/);
  assert.equal(await answer("--db", ""), "files\n");
  assert.equal(await answer("status", ""), "words\n");
  assert.equal(await answer("nonsense", ""), "words\n");
  assert(!exists(box.data));
});
