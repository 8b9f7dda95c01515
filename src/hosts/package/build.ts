import guideEn from "../../../exports/docs/guide.en.md" with { type: "text" };
import guideZh from "../../../exports/docs/guide.zh.md" with { type: "text" };
import { skillFiles } from "../skill/files.ts";
import { entryFor } from "./entry.ts";
import type { PackageFiles } from "./files.ts";
import { currentLaunch } from "./launch.ts";

/** Every file of a package that is to lie in `directory`. */
export function buildPackage(
  format: { files(entry: string, directory: string): PackageFiles },
  directory: string,
): PackageFiles {
  const entry = entryFor(currentLaunch());
  return {
    ...entry.files,
    ...skillFiles(),
    ...format.files(entry.path, directory),
    "docs/guide.en.md": guideEn,
    "docs/guide.zh.md": guideZh,
  };
}
