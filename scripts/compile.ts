// Compiles the bundle into one executable: `deno task compile [--target TRIPLE] [--output FILE]`.
// It is a script because `deno compile` takes whatever follows the entry as the program's arguments.
import { parseArgs } from "node:util";
import { bundleFlags } from "../src/hosts/package/launch.ts";

const { values: { target, output } } = parseArgs({
  args: Deno.args,
  options: {
    target: { type: "string", default: Deno.build.target },
    output: { type: "string", default: "dist/bookmark-research" },
  },
});

const flags = [
  ...bundleFlags(),
  "--include",
  "dist/workers",
  "--target",
  target,
  "--output",
  output,
];
const { code } = await new Deno.Command(Deno.execPath(), {
  args: ["compile", ...flags, "dist/bookmark-research.js"],
}).spawn().status;
Deno.exit(code);
