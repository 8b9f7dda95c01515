import { UserError } from "../../base/errors.ts";
import { say, tool } from "../../base/message.ts";
import { exists } from "../../base/storage/files.ts";
import { join } from "../../base/storage/path.ts";
import type { Context } from "../../settings/context.ts";
import { loadSettings } from "../../settings/settings.ts";
import type { TaskEvidenceList } from "../store/collections.ts";
import { bodyFile, readBody } from "../store/texts.ts";
import { loadDocument, withFreshIndex } from "./documents.ts";

/** The hash-checked text with this hash, from the archive or else from a task's evidence. */
export async function readSavedText(
  context: Context,
  sha256: string,
  listEvidence: () => Promise<TaskEvidenceList>,
): Promise<string> {
  const path = join(loadSettings(context).archive.directory, bodyFile(sha256));
  return readBody(path, sha256) ?? await withFreshIndex(context, await listEvidence(), (index) => {
    const id = index.value<number>("SELECT id FROM documents WHERE sha256 = ?", sha256);
    const document = id === undefined ? undefined : loadDocument(index, id);
    if (document) return document.text;
    const damaged = exists(path)
      ? path
      : index.value<string>("SELECT path FROM occurrences WHERE sha256 = ?", sha256);
    throw new UserError(
      damaged
        ? say`${damaged} is gone, over 50 MiB, or no longer matches its hash. Reading the page
          again with ${tool("fetch_web")} saves it anew.`
        : say`No saved text has the hash ${sha256}. ${tool("search_archive")} finds saved texts
          by their words.`,
    );
  });
}
