import { join, resolve } from "node:path";
import { UserError } from "../base/errors.ts";
import { isWithin, listDirectory, realPath, removeTree, statOf } from "../base/storage/files.ts";
import { expandHome, type Locations } from "../settings/locations.ts";
import { assertChoosable } from "../settings/storage_rule.ts";
import type { PackageFormat } from "./known/host.ts";
import { buildPackage } from "./package/build.ts";
import { writeFiles } from "./package/files.ts";

export interface ExportResult {
  format: string;
  directory: string;
  readme: string;
  files: string[];
}

/** Writes a package into a new or empty folder, and registers it nowhere. */
export function exportPackage(
  locations: Locations,
  format: PackageFormat,
  output: string,
): ExportResult {
  if (output.trim() === "") throw new UserError("--output is blank. Name a new or empty folder.");
  const directory = resolve(expandHome(output, locations.home));
  assertFree(directory, locations);
  const files = buildPackage(format, directory);
  const names = Object.keys(files).sort();
  try {
    writeFiles(directory, files);
  } catch (error) {
    // Half a package would make the folder unfit for the next attempt.
    for (const name of names) removeTree(join(directory, name.split("/")[0]!));
    throw error;
  }
  return { format: format.name, directory, readme: join(directory, "README.md"), files: names };
}

function assertFree(directory: string, locations: Locations): void {
  const { data, config } = locations;
  const refuse = (reason: string): never => {
    throw new UserError(`${directory} ${reason}. Give --output a new or empty folder elsewhere.`);
  };
  if (statOf(directory)?.isDirectory === false) refuse("is a file");
  if (listDirectory(directory).some(({ name }) => name !== ".DS_Store")) refuse("is not empty");
  if ([data, config].some((path) => isWithin(realPath(directory), realPath(path)))) {
    refuse("is where your own data or settings belong, and those may not lie in a plugin");
  }
  assertChoosable(locations, { purpose: "export", path: directory, subject: "--output" });
}
