import assert from "node:assert/strict";
import { relative } from "node:path";
import { fileURLToPath } from "node:url";
import { CHECKOUT } from "./support/program.ts";

const FOUNDATION = ["settings", "base"];
const AREAS = [
  "formats",
  "library",
  "pages",
  "web",
  "finding",
  "research",
  "services",
  "wiki",
  "evaluation",
];
const BELOW_FRONTS = ["tools", ...AREAS, ...FOUNDATION];

const MAY_IMPORT = {
  base: [],
  settings: ["base"],
  formats: FOUNDATION,
  library: ["formats", ...FOUNDATION],
  pages: FOUNDATION,
  web: ["pages", ...FOUNDATION],
  finding: ["library", "pages", "web", ...FOUNDATION],
  research: ["library", "pages", "web", ...FOUNDATION],
  services: ["hosts", "research", "web", ...FOUNDATION],
  wiki: ["research", "pages", ...FOUNDATION],
  evaluation: FOUNDATION,
  tools: [...AREAS, ...FOUNDATION],
  mcp: ["tools", ...FOUNDATION],
  hosts: FOUNDATION,
  cli: ["mcp", "hosts", ...BELOW_FRONTS],
};

function inCheckout(specifier) {
  if (!specifier.startsWith("file:")) return specifier;
  return relative(CHECKOUT, fileURLToPath(specifier)).replaceAll("\\", "/");
}

const info = new Deno.Command(Deno.execPath(), {
  args: ["info", "--json", "main.ts"],
  cwd: CHECKOUT,
});
const imports = JSON.parse(new TextDecoder().decode(info.outputSync().stdout)).modules
  .flatMap(({ specifier, dependencies = [] }) =>
    dependencies.map(({ code, type }) => ({
      from: inCheckout(specifier),
      to: inCheckout((code ?? type).specifier),
      isType: !code,
    }))
  ).filter(({ from }) => from.startsWith("src/"));

const layerOf = (path) => path.split("/")[1];

Deno.test("imports point one way: fronts, tools, areas, settings, base", () => {
  const crossing = imports.filter(({ from, to }) =>
    to.startsWith("src/") && layerOf(from) !== layerOf(to)
  );
  assert(crossing.length > 0);
  const wrongWay = crossing.filter(({ from, to }) =>
    !MAY_IMPORT[layerOf(from)].includes(layerOf(to))
  );
  assert.deepEqual(wrongWay, []);
});

Deno.test("one file knows which SQLite we use", () => {
  const users = imports.filter(({ to }) => to === "node:sqlite").map(({ from }) => from);
  assert.deepEqual(users, ["src/base/storage/sqlite.ts"]);
});

Deno.test("the program imports nothing of its tests, and nothing from a URL", () => {
  assert.deepEqual(
    imports.filter(({ to }) => /^(tests\/|bench\/|demo\/|https?:|jsr:)/.test(to)),
    [],
  );
});

Deno.test("no other built-in module is imported statically, which would slow every start", () => {
  const others = imports.filter(({ to, isType }) => /^node:(?!sqlite)/.test(to) && !isType);
  assert.deepEqual(others, []);
});
