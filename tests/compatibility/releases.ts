import { join } from "node:path";
import { listDirectory } from "../../src/base/storage/files.ts";

const FOLDER = join(import.meta.dirname!, "releases");

/** The two records of a release. Once written, neither is ever changed. */
export function recordsOf(release: string): { results: string; stores: string } {
  return { results: join(FOLDER, `${release}.json`), stores: join(FOLDER, `${release}.zip`) };
}

export const RELEASES = listDirectory(FOLDER).map(({ name }) => name)
  .filter((name) => name.endsWith(".json")).map((name) => name.slice(0, -".json".length));
