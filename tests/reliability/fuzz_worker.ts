import assert from "node:assert/strict";
import { UserError } from "../../src/base/errors.ts";
import { readCanvasFile } from "../../src/formats/canvas/file.ts";
import { parseLayout } from "../../src/formats/canvas/layout.ts";
import { isLayoutPath } from "../../src/formats/canvas/paths.ts";
import { parseSection } from "../../src/formats/canvas/section.ts";
import { readBookmarkFile } from "../../src/formats/read.ts";
import { callTool } from "../../src/tools/definition/tool.ts";
import { syncPackageTool } from "../../src/tools/library/sources.ts";
import { FILES, FIREFOX, mozLz4, zip } from "../formats/fixtures.ts";
import { OMNIVORE, SERVICE_FILES, WORKBOOK } from "../formats/service_fixtures.ts";
import { bytesOf, itemsOf } from "../formats/support.ts";
import { exampleCanvas } from "../support/canvas.ts";
import { Random } from "../support/random.ts";
import { Sandbox } from "../support/sandbox.ts";
import { mutate } from "./mutations.ts";

/** Syncing is slower than reading, so only some of the files that were read go on to the index. */
const SYNCED_SHARE = 0.1;

const canvas = exampleCanvas();
const mutated = (content) => (random) => mutate(bytesOf(content), random);

const withMutatedMember = (files) => (random) => {
  const path = random.pick(Object.keys(files));
  return zip({ ...files, [path]: mutated(files[path])(random) });
};

/** Each makes a faulty file. Faults inside a sound wrapper get past its checksum. */
const TARGETS = {
  ...Object.fromEntries(
    [...FILES, ...SERVICE_FILES].map(({ name, content }) => [name, mutated(content)]),
  ),
  "inner.jsonlz4": (random) =>
    mozLz4(`${" ".repeat(15)}${new TextDecoder().decode(mutated(FIREFOX)(random))}`),
  "main-card.json": mutated(canvas.sectionJson("permanent-section")),
  "card.json": mutated(canvas.sectionJson("temp-section-A-1")),
  "canvas.zip": mutated(zip(Object.fromEntries(canvas.files()))),
  "inner-canvas.zip": withMutatedMember(Object.fromEntries(canvas.files())),
  "inner.xlsx": withMutatedMember(WORKBOOK),
  "inner-omnivore.zip": withMutatedMember(OMNIVORE),
};

async function readAny(path, bytes) {
  const canvas = readCanvasFile(bytes, path);
  if (!canvas) return assertSound(await readBookmarkFile(path));
  for (const file of canvas.files) {
    if (isLayoutPath(file.path)) parseLayout(file.bytes, file.origin);
    else assertSound(parseSection(file.bytes, file.origin));
  }
}

function assertSound(tree) {
  const items = itemsOf(tree);
  const ids = items.flatMap(({ id }) => id ?? []);
  assert.equal(new Set(ids).size, ids.length, "an ID is repeated");
  for (const { title, url, children, addedAt } of items) {
    assert.equal(typeof title, "string");
    assert.notEqual(typeof url === "string", Array.isArray(children), "neither link nor folder");
    if (addedAt !== undefined) assert(new Date(addedAt).getTime() === addedAt, "no real date");
  }
}

async function fuzz(rounds) {
  await using box = new Sandbox();
  const context = box.context();
  const tally = { read: 0, refused: 0, synced: 0, faults: [] };
  for (const [name, make] of Object.entries(TARGETS)) {
    for (let seed = 1; seed <= rounds; seed++) {
      self.postMessage({ trying: `${name}, seed ${seed}` });
      const random = new Random(seed);
      const bytes = make(random);
      const path = box.write(name, bytes);
      try {
        await readAny(path, bytes);
        tally.read++;
        if (!random.chance(SYNCED_SHARE)) continue;
        await callTool(syncPackageTool, { package_path: path, source_id: name }, context);
        tally.synced++;
      } catch (error) {
        if (error instanceof UserError) tally.refused++;
        else tally.faults.push(`${name}, seed ${seed}: ${error.stack}`);
      }
    }
  }
  return tally;
}

self.onmessage = async ({ data: rounds }) => self.postMessage({ tally: await fuzz(rounds) });
