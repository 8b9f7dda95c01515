import { join } from "node:path";
import { UserError } from "../base/errors.ts";
import { Database } from "../base/storage/sqlite.ts";
import { plural } from "../base/text/strings.ts";
import type { Context } from "../settings/context.ts";
import { examineStore, type StoreHealth } from "../settings/health.ts";
import { loadSettings } from "../settings/settings.ts";
import { assertClaimable } from "../settings/storage_rule.ts";
import { countTexts } from "./index/lookup.ts";
import { indexPath } from "./index/open.ts";
import { MIGRATIONS } from "./index/schema.ts";
import { captureTexts, listCaptures } from "./store/capture.ts";
import { countLinks, linksPath } from "./store/links.ts";
import { readPageLog } from "./store/page_log.ts";
import { bodyPath, readBody } from "./store/texts.ts";

/** Checks every archived text against its hash, the search index and the record of links. */
export function checkHealth(context: Context): StoreHealth[] {
  const archive = loadSettings(context).archive.directory;
  const links = examineStore(
    "links",
    linksPath(context),
    () => plural(countLinks(context), "link"),
  );
  return [
    examineStore("archive", archive, () => checkArchive(archive)),
    examineStore("archive index", indexPath(context), () => checkIndex(indexPath(context))),
    // A data folder from before links were checked is whole without them.
    ...links.status === "absent" ? [] : [links],
  ];
}

function checkArchive(root: string): string {
  assertClaimable(root, "archive");
  const captures = [
    ...listCaptures(root).map((id) => captureTexts(root, id)),
    ...readPageLog(root).map((page) => [page]),
  ];
  const bodies = new Map(captures.flat().map((text) => [text.sha256, text]));
  const damaged = [...bodies.values()]
    .filter(({ sha256 }) => readBody(bodyPath(root, sha256), sha256) === undefined);
  if (damaged.length === 0) {
    return `${plural(captures.length, "capture")}, ${plural(bodies.size, "text")}`;
  }
  throw new UserError(
    `${plural(damaged.length, "text")} in ${join(root, "pages")} changed or went missing, such ` +
      `as that of ${damaged[0]!.url}. Reading a page again with fetch-web saves it anew.`,
  );
}

/** Only a newer format is a problem: anything else is mended by the next search. */
function checkIndex(path: string): string {
  try {
    using index = new Database(path, { migrations: MIGRATIONS, readOnly: true });
    return index.formatVersion < MIGRATIONS.length
      ? "of an earlier release; the next search rebuilds it"
      : plural(countTexts(index), "text");
  } catch (error) {
    if (error instanceof UserError) throw error;
    return "unreadable; the next search rebuilds it";
  }
}
