import assert from "node:assert/strict";
import { exists } from "../../src/base/storage/files.ts";
import { resolveLocations } from "../../src/settings/locations.ts";
import { Sandbox } from "../support/sandbox.ts";

const CONFIG = "home/.config/bookmark-research/settings.json";

Deno.test("showing the settings and running doctor create nothing", async () => {
  await using box = new Sandbox();
  const shown = await box.json(["config", "show"]);
  assert.equal(shown.config_exists, false);
  assert.deepEqual(shown.settings.search.fallback_providers, ["tavily", "jina"]);
  assert.equal(shown.settings.archive.directory, box.path("data/knowledge"));
  const { status, fts5, database } = await box.json(["doctor"]);
  assert.deepEqual([status, fts5, database], ["ok", true, box.path("data/index.sqlite3")]);
  assert(!exists(box.data) && !exists(box.path("home/.config")));
});

Deno.test("the file holds overrides only, and flags win over --input", async () => {
  await using box = new Sandbox();
  const input = { fetch: { provider: "jina", max_characters: 500 } };
  await box.json(
    ["config", "set", "--input", "-", "--max-characters", "900", "--archive", "false"],
    { input },
  );
  await box.json(["config", "set", "wiki.after_research=off"]);
  assert.deepEqual(JSON.parse(Deno.readTextFileSync(box.path(CONFIG))), {
    schema_version: 1,
    fetch: { provider: "jina", max_characters: 900 },
    archive: { enabled: false },
    wiki: { after_research: "off" },
  });
});

Deno.test("choosing search providers turns the fallback off until one is chosen too", async () => {
  await using box = new Sandbox();
  const only = await box.json(["config", "set", "--search-provider", "exa"]);
  assert.deepEqual(only.settings.search.fallback_providers, []);
  const both = await box.json(["config", "set", "--search-fallback-provider", "jina"]);
  assert.deepEqual(both.settings.search.fallback_providers, ["jina"]);
});

Deno.test("a bad change names the field and saves nothing", async () => {
  await using box = new Sandbox();
  const set = (...pairs) => box.error(["config", "set", "archive.enabled=false", ...pairs]);
  assert.match(await set("timeout_seconds=61"), /timeout_seconds must be at most 60/);
  assert.match(
    await set("search.provider=exa"),
    /no setting "search.provider"\. Did you mean "search.providers"/,
  );
  assert.match(
    await set("wiki.directory=notes"),
    /wiki.directory must be absolute or start with ~/,
  );
  assert.match(
    await set('privacy.never_send=["https://a.example/"]'),
    /never_send\[0\] must be a bare host/,
  );
  assert.match(await set('privacy.never_send=["a.example,b.example"]'), /must be a bare host/);
  assert.match(await set('search={"provider": "exa"}'), /search has no field "provider"/);
  assert.match(await set("depth=deep"), /Did you mean "research.depth"/);
  assert.match(await set("EXA_API_KEY=planted"), /^API keys are not settings\.(?!.*planted)/);
  assert.match(await set(`output.directory=${box.write("notes.txt", "")}`), /is a file/);
  assert.match(await set("--config", box.root), /is a folder\. The settings are a file/);
  assert(!exists(box.path(CONFIG)));
});

Deno.test("config set reads a value by its setting's type, and shows only what it set", async () => {
  await using box = new Sandbox();
  const { text } = await box.terminal([
    ...["config", "set", "search.providers=exa,jina", "privacy.never_send=[a.example,'b.example']"],
    "professional_research.openai.model=5",
  ]);
  assert.deepEqual(text.split("\n").slice(0, -2).map((line) => line.split(/  +/)), [
    ["search.providers", "exa, jina"],
    ["search.fallback_providers", "[]"],
    ["privacy.never_send", "a.example, b.example"],
    ["professional_research.openai.model", "5"],
  ]);
  const { settings } = await box.json(["config", "set", "privacy.never_send="]);
  assert.deepEqual(settings.privacy.never_send, []);
});

Deno.test("a reference that an MCP client left unexpanded counts as unset", async () => {
  await using box = new Sandbox({
    BOOKMARK_RESEARCH_DATA_DIR: "${BOOKMARK_RESEARCH_DATA_DIR}",
    BOOKMARK_RESEARCH_CONFIG: "${env:BOOKMARK_RESEARCH_CONFIG}",
  });
  const { config_path, paths } = await box.json(["config", "show"]);
  assert.equal(config_path, box.path(CONFIG));
  assert.equal(paths.data_directory, box.path("home/.local/share/bookmark-research"));
});

Deno.test("a damaged or newer settings file is reported and left alone", async () => {
  await using box = new Sandbox();
  box.write(CONFIG, '{"timeout_seconds": 5, "timeout_seconds": 6}');
  assert.match(
    await box.error(["config", "show"]),
    /settings\.json .* "timeout_seconds" is repeated/,
  );
  assert.equal((await box.run(["doctor"])).code, 1);
  box.write(CONFIG, '{"schema_version": 2}');
  assert.match(await box.error(["config", "set", "timeout_seconds=5"]), /format version 2/);
  assert.equal(Deno.readTextFileSync(box.path(CONFIG)), '{"schema_version": 2}');
});

Deno.test("concurrent updates of different keys all survive", async () => {
  await using box = new Sandbox();
  const changes = [
    "timeout_seconds=7",
    "archive.enabled=false",
    "readiness.mode=manual",
    "research.depth=deep",
  ];
  await Promise.all(changes.map((change) => box.json(["config", "set", change])));
  const { timeout_seconds, archive, readiness, research } =
    (await box.json(["config", "show"])).settings;
  assert.deepEqual([timeout_seconds, archive.enabled, readiness.mode, research.depth], [
    7,
    false,
    "manual",
    "deep",
  ]);
});

Deno.test("a settings file behind a symlink stays behind it", async () => {
  await using box = new Sandbox();
  const real = box.write("dotfiles/settings.json", {});
  Deno.symlinkSync(real, box.path("link.json"));
  await box.json(["--config", "link.json", "config", "set", "timeout_seconds=9"]);
  assert.equal(JSON.parse(Deno.readTextFileSync(real)).timeout_seconds, 9);
});

Deno.test("locations come from flags, then the environment, then the platform", () => {
  const locate = (env, flags, os = "linux") => resolveLocations((name) => env[name], flags, os);
  const xdg = locate({ HOME: "/h", XDG_CONFIG_HOME: "/c", XDG_DATA_HOME: "relative" });
  assert.equal(xdg.credentials, "/c/bookmark-research/credentials.json");
  assert.equal(xdg.database, "/h/.local/share/bookmark-research/index.sqlite3");
  const named = {
    HOME: "/h",
    BOOKMARK_RESEARCH_CONFIG: "/e.json",
    BOOKMARK_RESEARCH_DATA_DIR: "~/d",
  };
  assert.deepEqual([locate(named).config, locate(named).data], ["/e.json", "/h/d"]);
  assert.equal(locate(named, { config: "/f.json" }).config, "/f.json");
  const windows = locate({ USERPROFILE: "/u", APPDATA: "/r", LOCALAPPDATA: "/l" }, {}, "windows");
  assert.deepEqual([windows.config, windows.data], [
    "/r/bookmark-research/settings.json",
    "/l/bookmark-research",
  ]);
  assert.throws(() => locate({}), /HOME is not set/);
});

Deno.test("unset brings a default back, also over a bad value, and keeps the rest", async () => {
  await using box = new Sandbox();
  await box.json(["config", "unset", "timeout_seconds"]);
  assert(!exists(box.path("home/.config")));
  const kept = { fetch: { provider: "jina" } };
  box.write(CONFIG, {
    search: { providers: ["exa"] },
    fetch: { ...kept.fetch, max_characters: "many" },
  });
  assert.match(await box.error(["config", "unset", "search.provider"]), /"search.providers"\?/);
  assert.match(await box.error(["config", "unset", "search.providers"]), /max_characters must/);
  const { text } = await box.terminal([
    "config",
    "unset",
    "search.providers",
    "fetch.max_characters",
  ]);
  assert.match(text, /exa, parallel\nsearch.fallback_providers +tavily, jina\n.* 12000\n$/);
  assert.deepEqual(JSON.parse(Deno.readTextFileSync(box.path(CONFIG))), kept);
});
