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
  "exporting",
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
  exporting: ["formats", "library", "pages", "finding", "research", ...FOUNDATION],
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

Deno.test("no built-in module but two is imported statically, which would slow every start", () => {
  const others = imports.filter(({ to, isType }) => /^node:(?!sqlite|path)/.test(to) && !isType);
  assert.deepEqual(others, []);
});

const ownImports = imports.filter(({ to }) => to.startsWith("src/"));

/** The edges that lie on a circle, each as `from -> to`. */
function onCircles(edges) {
  const leaving = Map.groupBy(edges, ({ from }) => from);
  const reachableFrom = (start) => {
    const reached = new Set([start]);
    for (const node of reached) for (const { to } of leaving.get(node) ?? []) reached.add(to);
    return reached;
  };
  const circular = edges.filter(({ from, to }) => from !== to && reachableFrom(to).has(from));
  return [...new Set(circular.map(({ from, to }) => `${from} -> ${to}`))].sort();
}

/**
 * An import as one between the two folders at which its paths part. The files that lie directly in
 * a folder count as one more folder beside those in it.
 */
function betweenFolders({ from, to }) {
  const [here, there] = [from, to].map((path) => [...path.split("/").slice(0, -1), "*"]);
  const depth = here.findIndex((name, at) => name !== there[at]) + 1;
  return { from: here.slice(0, depth).join("/"), to: there.slice(0, depth).join("/") };
}

Deno.test("a circle is found between files, and between folders whose files make none", () => {
  const edges = (...pairs) => pairs.map(([from, to]) => ({ from, to }));
  assert.deepEqual(onCircles(edges(["a", "b"], ["b", "c"], ["c", "a"], ["c", "d"])), [
    "a -> b",
    "b -> c",
    "c -> a",
  ]);
  const files = edges(["x/one.ts", "x/in/deep/two.ts"], ["x/in/three.ts", "x/four.ts"]);
  assert.deepEqual(onCircles(files), []);
  assert.deepEqual(onCircles(files.map(betweenFolders)), ["x/* -> x/in", "x/in -> x/*"]);
});

Deno.test("no files import each other in a circle, not even for types", () => {
  assert.deepEqual(onCircles(ownImports), []);
});

Deno.test("no folders import each other in a circle, at any depth", () => {
  // Below an area, a folder such as `report/html` is a part of its parent, and may use its files.
  const isWithParent = ({ from, to }) => [from, to].some((name) => /^src\/\w+\/.+\/\*$/.test(name));
  const edges = ownImports.map(betweenFolders).filter((edge) => !isWithParent(edge));
  assert.deepEqual(onCircles(edges), []);
});
