import { dirname, join } from "node:path";
import { statOf, writeDurably } from "../../base/storage/files.ts";

/** A package's content, by relative path. What lies in `bin/` is executable. */
export type PackageFiles = Record<string, string | Uint8Array>;

export function writeFiles(directory: string, files: PackageFiles): void {
  for (const [name, content] of Object.entries(files)) {
    const path = join(directory, name);
    Deno.mkdirSync(dirname(path), { recursive: true });
    writeDurably(path, content, isProgram(name) ? 0o755 : 0o644);
  }
}

/** The files that are missing from a folder, differ there, or can no longer be run. */
export function differingFiles(directory: string, files: PackageFiles): string[] {
  return Object.keys(files).filter((name) => {
    const path = join(directory, name);
    const info = statOf(path);
    if (!info?.isFile) return true;
    if (isProgram(name) && Deno.build.os !== "windows" && !(info.mode! & 0o100)) return true;
    return !Buffer.from(files[name]!).equals(Deno.readFileSync(path));
  });
}

function isProgram(name: string): boolean {
  return name.startsWith("bin/");
}
