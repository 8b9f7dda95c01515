import { join } from "node:path";
import type { SaveCounts } from "../../src/finding/save/tally.ts";
import { isolated, PROGRAM, run, type Usage, usageOf } from "../measure.ts";

/** Bookmarks of loopback pages, in a data folder of their own where direct reading is on. */
export interface LoopbackLibrary {
  data: string;
  archive: string;
  /** Runs `save` as a whole process. */
  save(): Promise<SaveCounts & { usage: Usage }>;
}

export async function loopbackLibrary(folder: string, urls: string[]): Promise<LoopbackLibrary> {
  const env = isolated(folder);
  const bookmarks = join(folder, "bookmarks.txt");
  Deno.mkdirSync(folder, { recursive: true });
  Deno.writeTextFileSync(bookmarks, urls.join("\n"));
  Deno.writeTextFileSync(
    env.BOOKMARK_RESEARCH_CONFIG!,
    JSON.stringify({ direct: { enabled: true, allow_hosts: ["127.0.0.0/8"] } }),
  );
  await run([...PROGRAM, "sync", bookmarks], env);
  const data = env.BOOKMARK_RESEARCH_DATA_DIR!;
  return {
    data,
    archive: join(data, "knowledge"),
    async save() {
      const { stdout, ...usage } = await usageOf([...PROGRAM, "save"], env);
      return { ...JSON.parse(stdout), usage };
    },
  };
}
