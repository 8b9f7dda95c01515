import { UsageError, UserError } from "../../base/errors.ts";
import { PROGRAM_NAME } from "../../base/program.ts";
import { validateArguments } from "../../base/schema.ts";
import { exists } from "../../base/storage/files.ts";
import { shellQuote } from "../../base/text/strings.ts";
import { USUAL_TIMINGS } from "../../library/live/timings.ts";
import { callTool } from "../../tools/definition/tool.ts";
import {
  indexStatusTool,
  listBrowsersTool,
  removeSourceTool,
  sourceHistoryTool,
  syncPackageTool,
} from "../../tools/library/sources.ts";
import { type Command, type Parameter, switchFlag } from "../command/command.ts";
import { toolCommand } from "../command/tool_command.ts";
import { printable } from "../terminal/terminal.ts";
import { browsersView, statusView, warningsView } from "../views/library/sources.ts";
import { changeView, historyView, removalView, syncView } from "../views/library/sync.ts";

const syncCommand = toolCommand({
  name: "sync",
  tool: syncPackageTool,
  summary: "Import or update a browser, a bookmark export or a canvas",
  example: "sync --browser chrome --source-id chrome",
  positionals: { "[PATH]": "package_path" },
  flags: {
    browser: "browser",
    "source-id": "source_id",
    mode: "mode",
    completeness: "completeness",
  },
  async prepare(args) {
    if (typeof args.package_path === "string") await assertNotBrowserName(args.package_path);
    if ((args.package_path === undefined) !== (args.browser === undefined)) return args;
    throw new UsageError(
      "Give either a PATH or --browser; `bookmark-research browsers` lists the profiles.",
    );
  },
  view: syncView,
});

/** `sync chrome` is what people try first. */
async function assertNotBrowserName(path: string): Promise<void> {
  const { BROWSERS } = await import("../../formats/browsers/installations.ts");
  const isBrowser = BROWSERS.some((browser) => browser === path.toLowerCase().split(":")[0]);
  if (!isBrowser || exists(path)) return;
  throw new UserError(
    `There is no file ${path}. To follow that browser, run ` +
      `\`${PROGRAM_NAME} sync --browser ${shellQuote(path)}\`.`,
  );
}

const browsersCommand: Command = {
  ...toolCommand({
    name: "browsers",
    tool: listBrowsersTool,
    summary: "List the browser profiles on this machine",
    example: "browsers",
  }),
  async run(_values, context, terminal) {
    const { readIndex } = await import("../../library/sources/store.ts");
    const { listSources } = await import("../../library/sources/registry.ts");
    const sourceIds = readIndex(context, listSources).map(({ source_id }) => source_id);
    terminal.show(await callTool(listBrowsersTool, {}, context), browsersView, { sourceIds });
    return 0;
  },
};

const statusCommand = toolCommand({
  name: "status",
  tool: indexStatusTool,
  summary: "Show the sources, their counts and how fresh they are",
  example: "status",
  positionals: { "[SOURCE]": "source_id" },
  view: statusView,
});

// Deleting snapshots cannot be undone, so --keep and --purge exist here and in no tool.

const historyCommand: Command = {
  ...toolCommand({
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
  }),
  async run({ SOURCE: source_id, limit, offset, keep }, context, terminal) {
    const request = validateArguments(
      sourceHistoryTool.input,
      { source_id, limit, offset },
      sourceHistoryTool.name,
    );
    const { pruneHistory, sourceHistory } = await import("../../library/history.ts");
    const pruned = typeof keep === "number" &&
      { deleted_versions: await pruneHistory(context, request.source_id, keep) };
    terminal.show({ ...sourceHistory(context, request), ...pruned }, historyView);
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
    const { removeSource } = await import("../../library/remove.ts");
    terminal.show(await removeSource(context, { source_id, purge: purge === true }), removalView);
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
      const { hasLiveSources } = await import("../../library/queries.ts");
      terminal.tell(
        hasLiveSources(context)
          ? "Watching. Ctrl-C stops."
          : "Waiting for a live source; `sync PATH --mode live` makes one. Ctrl-C stops.",
      );
    }
    const { watchSources } = await import("../../library/live/watch.ts");
    const interrupted = new Promise<void>((resolve) => Deno.addSignalListener("SIGINT", resolve));
    watchSources(context, {
      timings,
      onChange: async (change) => terminal.show(await terminal.word(change), changeView),
      onFailure: (message) => terminal.tell(warningsView([printable(message)], terminal.style)),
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
  removeCommand,
  watchCommand,
];
