import { DEFAULT_MODEL, filesToFetch, folderOf } from "../../src/finding/meaning/hub.ts";
import { createContext } from "../../src/settings/context.ts";

/** The default model in the user's cache. A benchmark downloads nothing. */
export function cachedModel(): string | undefined {
  const context = createContext();
  if (filesToFetch(context, DEFAULT_MODEL).length === 0) return folderOf(context, DEFAULT_MODEL);
  console.error("Meaning was not measured: `deno task test:model` downloads the model.");
}
