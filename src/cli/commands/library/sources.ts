import { UsageError } from "../../../base/errors.ts";
import { validate, validateArguments } from "../../../base/schema.ts";
import { USUAL_TIMINGS } from "../../../library/live/timings.ts";
import {
  indexStatusTool,
  listBrowsersTool,
  removeSourceTool,
  sourceHistoryTool,
} from "../../../tools/library/sources.ts";
import { type Command, type Parameter, switchFlag } from "../../command/command.ts";
import { forgetList } from "../../command/last_list.ts";
import { toolCommand } from "../../command/tool_command.ts";
import { browsersView, statusView } from "../../views/library/sources.ts";
import { changeView, historyView, removalView, renamingView } from "../../views/library/sync.ts";
import { syncCommand } from "./sync.ts";

const browsersCommand = toolCommand({
  name: "browsers",
  tool: listBrowsersTool,
  summary: "List the browser profiles on this machine",
  example: "browsers",
  view: browsersView,
  list: { rows: "profiles" },
});

const statusCommand = toolCommand({
  name: "status",
  tool: indexStatusTool,
  summary: "Show the sources, their counts and how fresh they are",
  example: "status",
  positionals: { "[SOURCE]": "source_id" },
  view: statusView,
  list: { rows: ["sources", "sections"] },
});

// Deleting snapshots cannot be undone, so --keep and --purge exist here and in no tool.

const listHistory = toolCommand({
  name: "history",
  tool: sourceHistoryTool,
  summary: "List a source's snapshots, or delete the older ones",
  example: "history chrome --limit 5",
  positionals: { SOURCE: "source_id" },
  flags: { limit: "limit", offset: "offset" },
  extra: {
    flags: [{
      name: "keep",
      schema: {
        type: "integer",
        minimum: 1,
        help: "Delete all but the newest N and the current one",
      },
    }],
  },
  view: historyView,
  list: { rows: "versions" },
});

const historyCommand: Command = {
  ...listHistory,
  async run(values, context, terminal) {
    const { SOURCE: source_id, limit, offset, keep, format, all } = values;
    if (typeof keep !== "number") return await listHistory.run(values, context, terminal);
    if (format || all) throw new UsageError("--keep takes neither --format nor --all.");
    const request = validateArguments(
      sourceHistoryTool.input,
      { source_id, limit, offset },
      sourceHistoryTool.name,
    );
    const { pruneHistory, sourceHistory } = await import("../../../library/history.ts");
    const deleted_versions = await pruneHistory(context, request.source_id, keep);
    terminal.show({ ...sourceHistory(context, request), deleted_versions }, historyView);
    return 0;
  },
};

const removeCommand: Command = {
  ...toolCommand({
    name: "remove",
    tool: removeSourceTool,
    summary: "Drop a source from the index",
    example: "remove chrome",
    positionals: { SOURCE: "source_id" },
    extra: {
      flags: [switchFlag("purge", "Delete its snapshots too, for good")],
    },
  }),
  async run({ SOURCE, purge }, context, terminal) {
    const { source_id } = validateArguments(
      removeSourceTool.input,
      { source_id: SOURCE },
      removeSourceTool.name,
    );
    const { removeSource } = await import("../../../library/remove.ts");
    terminal.show(await removeSource(context, { source_id, purge: purge === true }), removalView);
    // The last list may hold URLs of that source, which a purge must leave nowhere.
    if (purge) forgetList(context);
    return 0;
  },
};

const renameCommand: Command = {
  name: "rename",
  summary: "Give a source another name; its history and tasks follow",
  example: "rename chrome-2 work",
  syntax: () => ({
    positionals: [
      { name: "SOURCE", required: true, schema: { type: "string", help: "The source to rename" } },
      { name: "NAME", required: true, schema: { type: "string", help: "Its new name" } },
    ],
  }),
  async run({ SOURCE, NAME }, context, terminal) {
    const name = validate(removeSourceTool.input.shape.source_id, NAME, "Invalid NAME");
    const { renameSource } = await import("../../../library/rename.ts");
    terminal.show(await renameSource(context, SOURCE as string, name), renamingView);
    return 0;
  },
};

function seconds(name: string, usual: number, help: string): Parameter {
  return { name, schema: { type: "number", title: "SECONDS", default: usual, help } };
}

const watchCommand: Command = {
  name: "watch",
  summary: "Keep live sources up to date until Ctrl-C",
  example: "watch --debounce 0.5",
  syntax: () => ({
    flags: [
      seconds("interval", USUAL_TIMINGS.interval_seconds, "Between checks for missed changes"),
      seconds("debounce", USUAL_TIMINGS.debounce_seconds, "How long a change must rest"),
      seconds(
        "deletion-grace",
        USUAL_TIMINGS.deletion_grace_seconds,
        "The same, for deleted cards",
      ),
    ],
  }),
  async run(values, context, terminal) {
    const positive = (flag: string, usual: number): number => {
      const value = Number(values[flag] ?? usual);
      if (value > 0 && Number.isFinite(value)) return value;
      throw new UsageError(`--${flag} must be a positive number of seconds.`);
    };
    const timings = {
      interval_seconds: positive("interval", USUAL_TIMINGS.interval_seconds),
      debounce_seconds: positive("debounce", USUAL_TIMINGS.debounce_seconds),
      deletion_grace_seconds: positive("deletion-grace", USUAL_TIMINGS.deletion_grace_seconds),
    };
    if (terminal.forPeople) {
      const { hasLiveSources } = await import("../../../library/queries.ts");
      terminal.tell(
        hasLiveSources(context)
          ? "Watching. Ctrl-C stops."
          : "Waiting for a live source; `sync PATH --mode live` makes one. Ctrl-C stops.",
      );
    }
    const { watchSources } = await import("../../../library/live/watch.ts");
    const interrupted = new Promise<void>((resolve) => Deno.addSignalListener("SIGINT", resolve));
    watchSources(context, {
      timings,
      onChange: async (change) => terminal.show(await terminal.word(change), changeView),
      onFailure: (message) => terminal.warn(message),
    });
    await interrupted;
    // The shell's prompt would follow the echoed ^C.
    if (terminal.forPeople) terminal.tell("");
    return 0;
  },
};

export const commands: Command[] = [
  syncCommand,
  browsersCommand,
  statusCommand,
  historyCommand,
  renameCommand,
  { ...removeCommand, changesTexts: true },
  watchCommand,
];
