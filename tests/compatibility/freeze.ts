// `deno task freeze NAME` records a release: its result fields, and every kind of store that it
// writes. The release is this checkout's bundle, or else what BOOKMARK_RESEARCH_BIN names.
import assert from "node:assert/strict";
import { recordedInterface } from "../../scripts/interface.ts";
import { startEverythingRemote } from "../support/everything_remote.ts";
import { Sandbox } from "../support/sandbox.ts";
import { readContents } from "./frozen/contents.ts";
import { fillStores } from "./frozen/fill.ts";
import { freezeSandbox, thawInto } from "./frozen/zip.ts";
import { recordsOf, RELEASES } from "./releases.ts";
import { takeTour, unvisited } from "./tour/tour.ts";

const [release] = Deno.args;
assert(
  release && !RELEASES.includes(release),
  "Give the name of a release that is not recorded yet.",
);

// A command's flags follow its name after `--`, and its positionals are in capitals.
const offered = recordedInterface().filter((line) =>
  /^(tool \w+|command( [a-z][a-z-]*)+)$/.test(line)
);
const visits = await takeTour();
assert.deepEqual(unvisited(offered, visits), [], "Add steps for these to the tour.");
assert.deepEqual(await takeTour(), visits, "The tour must give the same fields every time.");

await using world = await startEverythingRemote();
await fillStores(world);
// Reading may change a store, so a copy is read, and the original is frozen as it was left.
await using copy = new Sandbox();
thawInto(copy, freezeSandbox(world.box, null));
const contents = await readContents(copy, (await copy.mcp("--offline")).call);

const { results, stores } = recordsOf(release);
Deno.writeFileSync(stores, freezeSandbox(world.box, contents));
Deno.writeTextFileSync(results, `${JSON.stringify({ offered, visits }, null, 2)}\n`);
console.log(`Wrote ${results} and ${stores}`);
