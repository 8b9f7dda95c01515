import assert from "node:assert/strict";
import { dirname, join, relative } from "node:path";
import MarkdownIt from "markdown-it";
import manifest from "../deno.json" with { type: "json" };
import { referencePages } from "../scripts/reference_pages.ts";
import { exists } from "../src/base/storage/files.ts";
import { parseValues } from "../src/cli/command/parse.ts";
import { syntaxOf } from "../src/cli/command/syntax.ts";
import { selectCommand } from "../src/cli/select.ts";
import { startEverythingRemote } from "./support/everything_remote.ts";
import { filesUnder } from "./support/files.ts";
import { CHECKOUT } from "./support/program.ts";
import { shellWords } from "./support/shell_words.ts";

const READMES = ["README.md", "README.zh-CN.md"].map((name) => join(CHECKOUT, name));
const PAGES = [
  ...READMES,
  ...filesUnder(join(CHECKOUT, "docs")).filter((path) => path.endsWith(".md")),
];

const tokensOf = (path) =>
  new MarkdownIt().parse(Deno.readTextFileSync(path), {}).flatMap((token) =>
    token.children ?? [token]
  );

/** The arguments of each `bookmark-research …` line in a page's code blocks. */
function commandsIn(path) {
  return tokensOf(path).filter(({ type, info }) => type === "fence" && /^(sh|console)$/.test(info))
    .flatMap(({ content }) => content.replaceAll("\\\n", " ").split("\n"))
    .map((line) => /^(?:\$ )?bookmark-research (.*?)(?: +[#|><].*)?$/.exec(line)?.[1])
    .filter((line) => line && !line.startsWith("--version")).map(shellWords);
}

Deno.test("the reference is current; `deno task reference` writes it", async () => {
  for (const [name, content] of Object.entries(await referencePages())) {
    assert.equal(Deno.readTextFileSync(join(CHECKOUT, "docs/reference", name)), content);
  }
});

Deno.test("every link in the manual leads to a file, and to a heading of it", () => {
  const broken = PAGES.flatMap((page) =>
    tokensOf(page).map((token) => token.attrGet("href") ?? token.attrGet("src"))
      .filter((link) => link && !/^https?:/.test(link) && !leadsSomewhere(page, decodeURI(link)))
      .map((link) => `${relative(CHECKOUT, page)}: ${link}`)
  );
  assert.deepEqual(broken, []);
});

function leadsSomewhere(page, link) {
  const [file, anchor] = link.split("#");
  const target = file ? join(dirname(page), file) : page;
  if (!anchor || !exists(target)) return exists(target);
  return [...Deno.readTextFileSync(target).matchAll(/^#+ (.*)/gm)]
    .some(([, heading]) =>
      heading.toLowerCase().replace(/[^\p{L}\p{N}_ -]/gu, "").replaceAll(" ", "-") === anchor
    );
}

Deno.test("every command and task that the manual shows exists", async () => {
  for (const page of PAGES) {
    for (const words of commandsIn(page)) {
      const { matches: [command], rest } = await selectCommand(words);
      assert.doesNotThrow(
        () => parseValues(rest, syntaxOf(command)),
        `${page}: ${words.join(" ")}`,
      );
    }
    for (
      const [, task] of Deno.readTextFileSync(page).matchAll(/deno(?:@[\d.]+)? task ([\w:]+)/g)
    ) {
      assert(task in manifest.tasks, `${page}: deno task ${task}`);
    }
  }
});

Deno.test("the manual names every variable that the program may read, and links every page", () => {
  const manual = PAGES.map((page) => Deno.readTextFileSync(page)).join("\n");
  assert.deepEqual(
    manifest.permissions.default.env.allow.filter((name) => !manual.includes(name)),
    [],
  );
  for (const readme of READMES.map((path) => Deno.readTextFileSync(path))) {
    assert.deepEqual(
      PAGES.slice(2).map((page) => relative(CHECKOUT, page)).filter((page) =>
        !readme.includes(`(${page})`)
      ),
      [],
    );
  }
});

for (const readme of READMES) {
  Deno.test(`the commands of ${relative(CHECKOUT, readme)} run as written`, async () => {
    await using world = await startEverythingRemote();
    const { box } = world;
    const link = { type: "url", name: "Tide tables", url: "https://tides.example/", guid: "1" };
    const roots = { bookmark_bar: { type: "folder", name: "Bar", children: [link] } };
    box.write("home/.config/google-chrome/Default/Bookmarks", { roots });
    box.write(
      "home/Downloads/bookmarks.html",
      '<DT><A HREF="https://lamps.example/">Oil lamps</A>',
    );
    Deno.symlinkSync(join(CHECKOUT, "demo"), box.path("demo"));
    Deno.chmodSync(box.write("bin/claude", "#!/bin/sh\necho '[]'\n"), 0o755);

    const commands = commandsIn(readme);
    assert(commands.length >= 5);
    for (const words of commands) {
      if (words[0] === "save") {
        // Nobody is here to agree, and these bookmarks' sites are not ours to ask.
        assert.match(await box.error(words), /direct\.enabled=true/);
        continue;
      }
      // A real install is the subject of `deno task test:hosts`.
      const args = words[0] === "install" ? [...words, "--dry-run"] : words;
      await box.json(args, { env: { PATH: box.path("bin") } });
    }
  });
}
