import assert from "node:assert/strict";
import { startEverythingRemote } from "../../support/everything_remote.ts";
import { program } from "../../support/program.ts";
import { terminalCommand } from "../../support/terminal.ts";
import { until } from "../../support/until.ts";

/** Runs `setup` on a pseudo-terminal, typing each answer when its prompt has appeared. */
async function converse(box, flags, dialogue, env = {}) {
  const words = [program.command, ...program.args, "setup", ...flags];
  const child = terminalCommand(words, box.root, { ...box.env, NO_COLOR: "1", ...env }, "piped")
    .spawn();
  let screen = "", seen = 0;
  const shown = child.stdout.pipeThrough(new TextDecoderStream())
    .pipeTo(new WritableStream({ write: (text) => void (screen += text) }));
  const keyboard = child.stdin.getWriter();
  try {
    for (const [question, answer] of dialogue) {
      const prompt = new RegExp(`${question}[^]*?(\\]|KEY[^\\n]*:) `);
      await until(() => prompt.test(screen.slice(seen)), () => `"${question}" in:\n${screen}`);
      seen = screen.length;
      await keyboard.write(new TextEncoder().encode(answer === "\x03" ? answer : `${answer}\r`));
    }
  } catch (error) {
    child.kill();
    throw error;
  }
  const { code } = await child.status;
  await Promise.all([shown, keyboard.close()]);
  return { code, screen };
}

Deno.test("the wizard saves answers, hides keys and offers to replace a refused one", async () => {
  await using world = await startEverythingRemote();
  const { box, openai, web } = world;
  openai.validKey = "planted-right";
  box.write("home/Documents/letter.txt", "mine");
  const { code, screen } = await converse(box, [], [
    ["How deep", "deepest"],
    ["Type one of", "deep"],
    ["Language", ""],
    ["Search with", "exa"],
    ["find nothing", "none"],
    ["Read pages", ""],
    ["When that fails", "jina"],
    ["Keep the text", ""],
    ["Keep it in", "~/Documents"],
    ["already holds other files", "~/pages"],
    ["be checked", ""],
    ["Paid research", "openai"],
    ["OpenAI model", ""],
    ["Most tool calls", "5"],
    ["EXA_API_", "planted with spaces"],
    ["Paste it again", "planted-exa"],
    ["JINA_API_", ""],
    ["OPENAI_API_", "planted-wrong"],
    ["a little quota", ""],
    ["was refused", ""],
    ["OPENAI_API_", "planted-right"],
    ["Show how to add", "y"],
  ]);
  assert.equal(code, 0);
  assert.doesNotMatch(screen, /planted/);
  assert.match(
    screen,
    /task-mcp\.parallel\.ai[^]*openai research +the key can see the model[^]*Nothing needs attention/,
  );

  const { settings, config_path } = await box.json(["config", "show"]);
  assert.deepEqual(settings.search, {
    providers: ["exa"],
    fallback_providers: [],
    limit_per_target: 5,
  });
  assert.deepEqual([settings.research.depth, settings.fetch.providers], ["deep", ["exa", "jina"]]);
  assert.deepEqual([
    settings.archive.directory,
    settings.professional_research.openai.max_tool_calls,
  ], [box.path("home/pages"), 5]);
  const saved = JSON.parse(Deno.readTextFileSync(config_path));
  assert.deepEqual([saved.research, saved.readiness], [{ depth: "deep" }, undefined]);
  const credentials = box.path("home/.config/bookmark-research/credentials.json");
  assert.deepEqual(JSON.parse(Deno.readTextFileSync(credentials)), {
    EXA_API_KEY: "planted-exa",
    OPENAI_API_KEY: "planted-right",
  });
  assert.equal(Deno.statSync(credentials).mode & 0o777, 0o600);
  assert.deepEqual([web.exa.calls, openai.jobs], [[], []]);
});

Deno.test("the wizard speaks Chinese by the locale, and Ctrl-C keeps what was saved", async () => {
  await using world = await startEverythingRemote();
  const dialogue = [["研究深度", "quick"], ["报告的语言", "\x03"]];
  const { code } = await converse(world.box, [], dialogue, {
    LANG: "en_GB.UTF-8",
    LC_MESSAGES: "zh_CN.UTF-8",
  });
  assert.equal(code, 130);
  assert.equal((await world.box.json(["config", "show"])).settings.research.depth, "quick");
});

Deno.test("the progress line stays in the wizard's language", async () => {
  await using world = await startEverythingRemote();
  const { screen } = await converse(world.box, ["--non-interactive"], [], { LANG: "zh_CN.UTF-8" });
  assert.match(screen, /正在检查服务/);
  assert.doesNotMatch(screen, /Checking/);
});

Deno.test("without a terminal setup asks nothing, and --skip-checks sends nothing", async () => {
  await using world = await startEverythingRemote({ EXA_API_KEY: "planted" });
  const input = { search: { providers: ["exa", "deepseek"] } };
  const result = await world.box.json(["setup", "--input", "-", "--skip-checks"], { input });
  assert.deepEqual(result.settings.search.providers, ["exa", "deepseek"]);
  assert.deepEqual(result.credentials.EXA_API_KEY, { configured: true, source: "environment" });
  assert.deepEqual(result.needs_attention, ["retrieval:deepseek"]);
  assert.deepEqual(world.web.all.flatMap(({ requests }) => requests), []);
  assert.match(
    await world.box.error(["setup", "--interactive"], { input: "deep\n" }),
    /needs a terminal/,
  );
});
