import { writeAtomically } from "../src/base/storage/files.ts";
import { currentInterface, RECORDED_INTERFACE, recordedInterface } from "./interface.ts";
import { referencePages } from "./reference_pages.ts";

for (const [name, content] of Object.entries(await referencePages())) {
  writeAtomically(`docs/reference/${name}`, content, 0o644);
  console.log(`Wrote docs/reference/${name}`);
}

// Lines are only ever added, so that whatever goes missing from the program fails a test.
const offered = new Set([...recordedInterface(), ...await currentInterface()]);
Deno.writeTextFileSync(RECORDED_INTERFACE, `${[...offered].sort().join("\n")}\n`);
