import { resolve } from "node:path";
import { UsageError, UserError } from "../../../base/errors.ts";
import type { Context } from "../../../settings/context.ts";
import { expandHome } from "../../../settings/locations.ts";
import { searchBookmarksTool } from "../../../tools/library/queries.ts";
import { type Command, switchFlag, type Values } from "../../command/command.ts";
import type { Need } from "../../command/permissions.ts";
import { toolCommand } from "../../command/tool_command.ts";
import type { Terminal } from "../../terminal/terminal.ts";
import { embeddingView } from "../../views/library/meaning.ts";
import { searchView } from "../../views/library/search.ts";
import { orHowToStart } from "./how_to_start.ts";
import { BOOKMARK_FLAGS, BOOKMARK_ROWS } from "./search.ts";

const embedCommand: Command = {
  name: "embed",
  summary: "Set up finding by meaning, with a model on this machine",
  example: "embed --yes",
  syntax: () => ({
    flags: [
      switchFlag("yes", "Download the model without asking"),
      {
        name: "model",
        schema: {
          type: "string",
          title: "FOLDER",
          help: "Use the sentence-transformers model in this folder, and download nothing",
        },
      },
      switchFlag("off", "Delete the vectors, and search by words alone"),
    ],
  }),
  needs: needsOfEmbed,
  async run(values, context, terminal) {
    if (values.off) {
      (await import("../../../finding/meaning/store.ts")).removeStore(context);
      terminal.show({ meaning: "off" }, () => "Searches now go by words alone.");
      return 0;
    }
    const { embed } = await import("../../../finding/meaning/embed.ts");
    terminal.show(await embed(context, await ownFolderOf(values, context)), embeddingView);
    return 0;
  },
};

async function ownFolderOf({ model }: Values, context: Context): Promise<string | undefined> {
  if (typeof model === "string") return resolve(expandHome(model, context.locations.home));
  return (await import("../../../finding/meaning/embed.ts")).ownFolder(context);
}

/** The hub is reached only if a file is missing, and only with consent. */
async function needsOfEmbed(values: Values, context: Context, terminal: Terminal): Promise<Need[]> {
  if (values.off && values.model !== undefined) {
    throw new UsageError("Give --off or --model, not both.");
  }
  if (values.off || await ownFolderOf(values, context) !== undefined) return [];
  const { DEFAULT_MODEL, filesToFetch, folderOf, hubAddress, megabytes } = await import(
    "../../../finding/meaning/hub.ts"
  );
  const bytes = filesToFetch(context, DEFAULT_MODEL).reduce((sum, { bytes }) => sum + bytes, 0);
  if (bytes === 0) return [];
  if (values.yes) return ["hub"];
  const what = `${megabytes(bytes)} from ${hubAddress(context).host}`;
  const details =
    `The model ${DEFAULT_MODEL.name} goes into ${folderOf(context, DEFAULT_MODEL)}. ` +
    "It runs on this machine, and nothing of your bookmarks is sent.";
  const { canPrompt, Prompts } = await import("../../terminal/prompt.ts");
  if (!canPrompt()) {
    throw new UserError(`This would download ${what}. ${details} Add --yes to agree.`);
  }
  if (await new Prompts(terminal).confirm(`Download ${what}?\n${details}`, false)) return ["hub"];
  throw new UserError("Nothing was downloaded. --model takes a model that you already have.");
}

const similarCommand = toolCommand({
  name: "similar",
  tool: searchBookmarksTool,
  summary: "List the bookmarks nearest in meaning to one",
  example: "similar https://sqlite.org/fts5.html",
  positionals: { URL: "like" },
  flags: { source: "source_id", ...BOOKMARK_FLAGS },
  view: searchView,
  list: BOOKMARK_ROWS,
});

export const commands: Command[] = [embedCommand, orHowToStart(similarCommand)];
