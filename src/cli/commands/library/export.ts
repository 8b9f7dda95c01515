import * as z from "zod";
import { UsageError } from "../../../base/errors.ts";
import { text } from "../../../base/schema.ts";
import { WRITTEN_FORMATS } from "../../../formats/write.ts";
import { FORMATS as PACKAGES, named, namesOf } from "../../../hosts/known/mod.ts";
import { defineTool } from "../../../tools/definition/tool.ts";
import { cleaning, exportBookmarksTool, exportFilters, format } from "../../../tools/export.ts";
import { type Command, switchFlag } from "../../command/command.ts";
import { GLOBAL_FLAGS } from "../../command/parse.ts";
import { toolCommand } from "../../command/tool_command.ts";
import { backupView, exportedView, restoredView } from "../../views/export.ts";
import { exportView as packageView } from "../../views/hosts.ts";
import { BOOKMARK_FLAGS } from "./search.ts";

const { name, title, description, effects } = exportBookmarksTool;

/** The tool as a person has it, who may name any file and replace it. */
const exportToFile = defineTool({
  name,
  title,
  description,
  effects,
  input: z.strictObject({
    ...exportFilters,
    ...cleaning,
    format,
    output: text(4096),
    force: z.boolean().optional().meta({ help: "Replace the file if it exists" }),
  }),
  async run({ output, force, ...args }, context) {
    const { chosenFile } = await import("../../../exporting/destination.ts");
    const { exportBookmarks } = await import("../../../exporting/export.ts");
    return exportBookmarks(context, { ...args, filters: args }, chosenFile(context, output, force));
  },
});

const bookmarksCommand = toolCommand({
  name: "export",
  tool: exportToFile,
  summary: "Write bookmarks to a new file, or a host's package to a folder",
  example: "export --format html --output bookmarks.html --dedupe",
  flags: {
    force: "force",
    dedupe: "dedupe",
    "drop-dead": "drop_dead",
    "fix-moved": "fix_moved",
    source: "source_id",
    query: "query",
    target: "targets",
    ...Object.fromEntries(
      Object.entries(BOOKMARK_FLAGS).filter(([, field]) => field in exportFilters),
    ),
  },
  prepare: (args, { format, output }) => ({ ...args, format, output }),
  view: exportedView,
});

const exportCommand: Command = {
  ...bookmarksCommand,
  syntax: () => ({
    flags: [{
      name: "format",
      required: true,
      schema: {
        type: "string",
        enum: [...WRITTEN_FORMATS, ...namesOf(PACKAGES)],
        help: "A kind of bookmark file, or a host",
      },
    }, {
      name: "output",
      required: true,
      schema: {
        type: "string",
        title: "PATH",
        help: "A new file; for a host, a new or empty folder",
      },
    }, ...bookmarksCommand.syntax().flags!],
  }),
  async run(values, context, terminal) {
    const host = named(PACKAGES, values.format as string);
    if (!host) return await bookmarksCommand.run(values, context, terminal);
    const allowed = ["format", "output", ...GLOBAL_FLAGS.map(({ name }) => name)];
    const stray = Object.keys(values).find((flag) => !allowed.includes(flag));
    if (stray) throw new UsageError(`--${stray} is for bookmarks, and ${values.format} is a host.`);
    const { exportPackage } = await import("../../../hosts/export.ts");
    terminal.show(exportPackage(context.locations, host, values.output as string), packageView);
    return 0;
  },
};

const backupCommand: Command = {
  name: "backup",
  summary: "Save the whole data folder as one file",
  example: "backup --output bookmarks.tar.gz",
  syntax: () => ({
    flags: [{
      name: "output",
      schema: { type: "string", title: "FILE", help: "By default a dated .tar.gz in this folder" },
    }, switchFlag("force", "Replace the file if it exists")],
  }),
  async run({ output, force }, context, terminal) {
    const { backUp } = await import("../../../exporting/backup/backup.ts");
    terminal.show(await backUp(context, output as string | undefined, force === true), backupView);
    return 0;
  },
};

const restoreCommand: Command = {
  name: "restore",
  summary: "Check a backup, and make it the data folder",
  example: "restore bookmarks.tar.gz",
  syntax: () => ({
    positionals: [{
      name: "FILE",
      required: true,
      schema: { type: "string", help: "A file that `backup` wrote" },
    }],
    flags: [switchFlag("force", "Set aside the data that is there")],
  }),
  async run({ FILE, force }, context, terminal) {
    const { restore } = await import("../../../exporting/backup/restore.ts");
    terminal.show(await restore(context, FILE as string, force === true), restoredView);
    return 0;
  },
};

export const commands: Command[] = [exportCommand, backupCommand, restoreCommand];
