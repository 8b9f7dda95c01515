import assert from "node:assert/strict";
import { join, relative } from "node:path";
import manifest from "../deno.json" with { type: "json" };
import { referencePages } from "../scripts/reference_pages.ts";
import { parseValues } from "../src/cli/command/parse.ts";
import { syntaxOf } from "../src/cli/command/syntax.ts";
import { selectCommand } from "../src/cli/select.ts";
import { startEverythingRemote } from "./support/everything_remote.ts";
import { brokenLinks, manualPages, tokensOf } from "./support/manual.ts";
import { CHECKOUT } from "./support/program.ts";
import { startPracticeSite } from "./support/practice_site.ts";
import { Sandbox } from "./support/sandbox.ts";
import { shellWords } from "./support/shell_words.ts";

const PAGES = manualPages(CHECKOUT);
const READMES = PAGES.slice(0, 2);

/** The arguments of each `bookmark-research …` line in a page's code blocks. */
function commandsIn(path, language = /^(sh|console)$/) {
  return tokensOf(path).filter(({ type, info }) => type === "fence" && language.test(info))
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
  assert.deepEqual(brokenLinks(PAGES), []);
});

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
    const link = {
      type: "url",
      name: "Tide tables 潮汐表",
      url: "https://tides.example/",
      guid: "1",
    };
    const roots = { bookmark_bar: { type: "folder", name: "Bar", children: [link] } };
    box.write("home/.config/google-chrome/Default/Bookmarks", { roots });
    box.write(
      "home/Downloads/bookmarks.html",
      '<DT><A HREF="https://lamps.example/">Oil lamps</A>',
    );
    Deno.chmodSync(box.write("bin/claude", "#!/bin/sh\necho '[]'\n"), 0o755);
    const opener = Deno.build.os === "darwin" ? "bin/open" : "bin/xdg-open";
    Deno.chmodSync(box.write(opener, `#!/bin/sh\necho "$1" > '${box.path("opened")}'\n`), 0o755);

    const commands = commandsIn(readme, /^sh$/);
    assert(commands.length >= 5);
    for (const words of commands) {
      if (words[0] === "save") {
        // Nobody is here to agree, and these bookmarks' sites are not ours to ask.
        assert.match(await box.error(words), /direct\.enabled=true/);
        continue;
      }
      if (words[0] === "find") {
        // Only a list that is shown as text has numbers to open.
        assert.match((await box.terminal(words)).text, /^ 1 /m);
        continue;
      }
      // A real install is the subject of `deno task test:hosts`.
      const args = words[0] === "install" ? [...words, "--dry-run"] : words;
      await box.json(args, { env: { PATH: box.path("bin") } });
    }
    assert.equal(Deno.readTextFileSync(box.path("opened")), `${link.url}\n`);

    await using fresh = new Sandbox();
    Deno.symlinkSync(join(CHECKOUT, "demo"), fresh.path("demo"));
    await replay(fresh, fencesOf(readme, "console"));
  });
}

Deno.test("--help says where the manual is", async () => {
  await using box = new Sandbox();
  const { stdout } = await box.run(["--help"]);
  assert(stdout.includes(`The manual starts at ${READMES[0]}\n`), stdout);
});

Deno.test("the tutorial's commands print what it shows", async () => {
  await using box = new Sandbox();
  await using site = await startPracticeSite(join(CHECKOUT, "demo/site.js"), box.root);
  const fences = (language) =>
    fencesOf(join(CHECKOUT, "docs/tutorial.md"), language)
      .replaceAll("http://127.0.0.1:8642", site.origin);
  box.write("findings.json", fences("json"));
  await replay(box, fences("console"));
});

function fencesOf(page, language) {
  return tokensOf(page).filter(({ type, info }) => type === "fence" && info === language)
    .map(({ content }) => content).join("");
}

/** Runs each `$ bookmark-research …` in a terminal, and compares its output with what is shown. */
async function replay(box, transcript) {
  const steps = transcript.split(/^\$ bookmark-research /m).slice(1);
  assert(steps.length > 0);
  let task;
  for (const step of steps) {
    const [command, ...shown] = step.trimEnd().split("\n");
    const { code, text } = await box.terminal(shellWords(command.replace(TASK_ID, task)));
    assert.equal(code, 0, `${command}: ${text}`);
    assert.match(text, patternOf(shown));
    task ??= TASK_ID.exec(text)?.[0];
  }
}

const TASK_ID = /\br-[\da-f]{16}/;

/** Output as the manual shows it. A line of `…` is any lines, and IDs, dates and times vary. */
function patternOf(shown) {
  const varying = /\b[rv]-[\da-f]{12,}|\d{4}-\d\d-\d\d|\b\d+ s$/;
  const linePattern = (line) =>
    line === "…" ? "(?:.*\n)*" : `${line.split(varying).map(RegExp.escape).join(".+")}\n`;
  return new RegExp(`^${shown.map(linePattern).join("")}$`);
}
