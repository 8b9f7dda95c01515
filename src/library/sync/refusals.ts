// Inputs that can be read, and still must not be imported.
import { UserError } from "../../base/errors.ts";
import { say, typedAs } from "../../base/message.ts";
import { realPath } from "../../base/storage/files.ts";
import { shellQuote } from "../../base/text/strings.ts";
import { describeEncryption } from "../../formats/browsers/files.ts";
import { isClosedToAgent } from "../../settings/agent_guard.ts";
import type { Context } from "../../settings/context.ts";
import type { Source } from "../sources/registry.ts";
import type { Input } from "./input.ts";
import { stampedFiles } from "./stamp.ts";

/**
 * A plain list takes whatever stands beside a URL for its title, a password too, and so may any
 * JSON or table that is no known export. So only the user may choose one in a hidden folder. Once
 * the user has made it a live source, anybody may refresh it.
 */
export function assertAgentMayImport(
  context: Context,
  { path, tree }: Input,
  sourceId: string,
  known?: Source,
): void {
  const list = tree?.freeFormPath && realPath(tree.freeFormPath);
  if (!list || !isClosedToAgent(context, list)) return;
  if (known?.mode === "live" && known.input_path === list) return;
  throw new UserError(
    `An agent may not import a list, notes or a table from ${list}, which lies in a hidden folder. ` +
      "The user can, in a terminal: " +
      `bookmark-research sync ${shellQuote(path)} --source-id ${shellQuote(sourceId)}`,
  );
}

/** Bookmarks that the browser has encrypted since the last sync must not pass for deleted ones. */
export function assertNoneLostToEncryption({ path, tree }: Input, known?: Source): void {
  if (!known) return;
  const readBefore = known.stamp !== null && known.input_path === path && stampedFiles(known.stamp);
  const lost = tree?.encryptedFiles?.find((name) => !readBefore || readBefore.includes(name));
  if (!lost) return;
  throw new UserError(
    say`${describeEncryption(path, lost)} The source "${known.source_id}" was left as it was. To
      follow only the rest of the profile, sync it under a new
      ${typedAs("source_id", "--source-id")}.`,
  );
}
