import { relative } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { filesUnder } from "../../support/files.ts";

const NOTES = "frozen.json";
// The files that say where something else is now. All others are restored byte for byte.
const SIGNPOSTS = /(research-locations|source|home.codex)\.json$/;

/** The whole sandbox as a ZIP, with the `contents` that its stores gave back. */
export function freezeSandbox(box, contents) {
  const files = filesUnder(box.root).map((
    path,
  ) => [relative(box.root, path), Deno.readFileSync(path)]);
  const notes = strToU8(JSON.stringify({ root: box.root, contents }));
  return zipSync({ ...Object.fromEntries(files), [NOTES]: notes }, { level: 9 });
}

/**
 * Unpacks a frozen sandbox as if it had been written in `box`, so that live sources and tasks
 * outside the data folder are found, as they are after an upgrade. Gives the recorded contents.
 */
export function thawInto(box, zip) {
  const { [NOTES]: notes, ...files } = unzipSync(zip);
  const { root, contents } = JSON.parse(strFromU8(notes));
  for (const [name, bytes] of Object.entries(files)) {
    const content = SIGNPOSTS.test(name) ? strFromU8(bytes).replaceAll(root, box.root) : bytes;
    Deno.chmodSync(box.write(name, content), 0o600);
  }
  using index = new DatabaseSync(box.path("data/index.sqlite3"));
  index.prepare("UPDATE sources SET input_path = replace(input_path, ?, ?)").run(root, box.root);
  index.prepare("UPDATE aliases SET path = replace(path, ?, ?)").run(root, box.root);
  return contents;
}
