/** Checks the program on the example package, and on your own with --package. Offline. */
import { cpSync } from "node:fs";
import { join, resolve } from "node:path";
import { isDeepStrictEqual, parseArgs } from "node:util";
import { messageOf, UserError } from "../src/base/errors.ts";
import { exists, isWithin, realPath } from "../src/base/storage/files.ts";
import { writeJsonFile } from "../src/base/storage/json.ts";
import { printable } from "../src/cli/terminal/terminal.ts";
import { createContext } from "../src/settings/context.ts";
import { assertStorable } from "../src/settings/storage_rule.ts";
import { startStandIns } from "../tests/support/standins/mod.ts";
import {
  checkIncrementalSync,
  checkPackage,
  checkTask,
  type Comparison,
} from "./fixtures/checks.ts";

async function verify(output: string, ownPackage?: string): Promise<boolean> {
  if (exists(output)) throw new UserError(`${output} exists. Give --output a new folder.`);
  if (ownPackage && !exists(ownPackage)) {
    throw new UserError(`There is no package at ${ownPackage}.`);
  }
  if (ownPackage && isWithin(realPath(ownPackage), realPath(output))) {
    throw new UserError("Give --output a folder outside the package.");
  }
  assertStorable(output, "--output");
  const example = join(output, "example");
  cpSync(join(import.meta.dirname!, "../demo/canvas"), example, { recursive: true });

  await using web = await startStandIns();
  const environment: Record<string, string> = {
    ...web.env,
    HOME: output,
    BOOKMARK_RESEARCH_DATA_DIR: join(output, "data"),
  };
  const context = createContext((name) => environment[name]);
  await using _resources = context.resources;
  const subjects: Record<string, AsyncIterable<Comparison>> = {
    "example": checkPackage(context, example, "example"),
    "incremental sync": checkIncrementalSync(context, example, "example"),
    "task": checkTask(context, web, "example"),
    ...ownPackage && { "your package": checkPackage(context, ownPackage, "yours") },
  };

  const checks = [];
  for (const [subject, comparisons] of Object.entries(subjects)) {
    for await (const [check, expected, found] of comparisons) {
      const passed = isDeepStrictEqual(found, expected);
      checks.push({ subject, check, passed, expected, found });
      const values = JSON.stringify(found) +
        (passed ? "" : `, expected ${JSON.stringify(expected)}`);
      console.log(printable(`${passed ? "ok    " : "FAILED"} ${subject}: ${check}: ${values}`));
    }
  }
  writeJsonFile(join(output, "findings.json"), { checks });
  return checks.every(({ passed }) => passed);
}

try {
  const { values } = parseArgs({
    args: Deno.args,
    options: { output: { type: "string" }, package: { type: "string" } },
  });
  if (!values.output) {
    throw new UserError("Usage: deno task verify:fixtures --output NEW_FOLDER [--package PATH]");
  }
  Deno.exitCode = await verify(resolve(values.output), values.package && resolve(values.package))
    ? 0
    : 1;
} catch (error) {
  console.error(printable(messageOf(error)));
  Deno.exitCode = 1;
}
