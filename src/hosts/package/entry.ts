import { dirname, join } from "node:path";
import { PROGRAM_NAME } from "../../base/program.ts";
import { listDirectory } from "../../base/storage/files.ts";
import { shellQuote } from "../../base/text/strings.ts";
import type { PackageFiles } from "./files.ts";
import type { Launch } from "./launch.ts";

const BUNDLE_COPY = `lib/${PROGRAM_NAME}.js`;

/** The file in a package that starts the program, and the files that make it do so. */
export interface Entry {
  path: string;
  files: PackageFiles;
}

/** A copy of the executable, since plugin caches drop symlinks, or a script that starts Deno. */
export function entryFor(launch: Launch, os: typeof Deno.build.os = Deno.build.os): Entry {
  const windows = os === "windows";
  if (launch.kind === "executable") {
    const path = `bin/${PROGRAM_NAME}${windows ? ".exe" : ""}`;
    return { path, files: { [path]: Deno.readFileSync(launch.command) } };
  }
  const path = `bin/${PROGRAM_NAME}${windows ? ".cmd" : ""}`;
  const files: PackageFiles = { [path]: windows ? batchScript(launch) : shellScript(launch) };
  if (launch.kind === "bundle") Object.assign(files, bundleFiles(launch.args.at(-1)!));
  return { path, files };
}

/** The bundle, and the workers that it starts from the folder beside it. */
function bundleFiles(bundle: string): PackageFiles {
  const workers = join(dirname(bundle), "workers");
  const files: PackageFiles = { [BUNDLE_COPY]: Deno.readFileSync(bundle) };
  for (const { name } of listDirectory(workers)) {
    files[`lib/workers/${name}`] = Deno.readFileSync(join(workers, name));
  }
  return files;
}

function shellScript({ kind, command, args }: Launch): string {
  const words = args.map(shellQuote);
  if (kind === "bundle") words[words.length - 1] = `"\${0%/*}/../${BUNDLE_COPY}"`;
  return [
    "#!/bin/sh",
    `deno=${shellQuote(command)}`,
    '[ -x "$deno" ] || deno=deno',
    `DENO_NO_UPDATE_CHECK=1 exec "$deno" ${words.join(" ")} "$@"\n`,
  ].join("\n");
}

function batchScript({ kind, command, args }: Launch): string {
  const words = [command, ...args].map((word) => `"${word.replaceAll("%", "%%")}"`);
  if (kind === "bundle") words[words.length - 1] = `"%~dp0../${BUNDLE_COPY}"`;
  return `@${words.join(" ")} %*\r\n`;
}
