import assert from "node:assert/strict";
import { join } from "node:path";
import npmManifest from "../package.json" with { type: "json" };
import { succeed } from "./support/commands.ts";
import { CHECKOUT } from "./support/program.ts";

const bundle = () => Deno.readTextFileSync(join(CHECKOUT, "dist/bookmark-research.js"));
const declarations = (script) => script.match(/\busing [\w$]+ ?=/g).length;

Deno.test("minifying keeps every `using`, so the bundle closes what the source closes", async () => {
  const plain = await succeed([Deno.execPath(), "bundle", "-q", "main.ts"], { cwd: CHECKOUT });
  assert.equal(
    declarations(bundle()),
    declarations(plain),
    "The minifier folds `using a = open(); a.run();` into `open().run();` when `a` is mentioned " +
      "only there, and then nothing is disposed of. Mention it twice, or use try and finally.",
  );
});

Deno.test("no library adds a costly static import to the bundle, which every command would pay for", () => {
  const imported = new Set(bundle().match(/(?<=(?:from|import) ?"node:)[\w/]+/g));
  assert.deepEqual([...imported].sort(), ["path", "sqlite"]);
});

Deno.test("the npm package depends on no library, since the bundle holds them all", () => {
  assert.equal(
    npmManifest.dependencies,
    undefined,
    "`deno add` writes to package.json, which breaks an install from git. Use `imports` in deno.json.",
  );
});
