import { isAbsolute } from "node:path";
import { sentenceOf, UsageError, UserError } from "../../../base/errors.ts";
import { PROGRAM_NAME } from "../../../base/program.ts";
import { validateArguments } from "../../../base/schema.ts";
import { exists } from "../../../base/storage/files.ts";
import { shellQuote } from "../../../base/text/strings.ts";
import { MAX_FILE_BYTES } from "../../../formats/files/limits.ts";
import type { Context } from "../../../settings/context.ts";
import { callTool } from "../../../tools/definition/tool.ts";
import { pageReceiver, syncPackageTool } from "../../../tools/library/sources.ts";
import type { Command, Values } from "../../command/command.ts";
import { readBytes } from "../../command/input.ts";
import { argumentsOfFlags, toolCommand } from "../../command/tool_command.ts";
import { type PathSync, pathSyncsView, resyncView, syncView } from "../../views/library/sync.ts";
import { orHowToStart } from "./how_to_start.ts";

const GIVE_AN_INPUT =
  "Give either a PATH or --browser; `bookmark-research browsers` lists the profiles.";

const FLAGS = {
  browser: "browser",
  "source-id": "source_id",
  mode: "mode",
  completeness: "completeness",
  column: "columns",
} as const;

const syncOne = toolCommand({
  name: "sync",
  tool: syncPackageTool,
  summary: "Import a browser, an export or a canvas; alone, refresh all",
  example: "sync --browser chrome",
  positionals: { "[PATH]": "package_path" },
  flags: FLAGS,
  extra: {
    positionals: [{
      name: "MORE",
      schema: { type: "array", help: "More paths: a source each, or with --source-id one in all" },
    }],
  },
  async prepare(args) {
    if (typeof args.package_path === "string") await assertNotBrowserName(args.package_path);
    if ((args.package_path === undefined) !== (args.browser === undefined)) return args;
    throw new UsageError(GIVE_AN_INPUT);
  },
  view: syncView,
});

const syncEverything = orHowToStart({
  ...syncOne,
  async run(_values, context, terminal) {
    const result = await (await import("../../../library/sync_all.ts")).syncAll(
      context,
      pageReceiver(context),
    );
    if (result.sources.length === 0 && result.warnings.length === 0) {
      throw new UsageError(`There are no sources to refresh yet. ${GIVE_AN_INPUT}`);
    }
    terminal.show(await terminal.word(result), resyncView);
    return result.sources.some(({ status }) => status === "failed") ? 1 : 0;
  },
});

/** Each path becomes a source of its own. One that fails does not stop the others. */
const syncEach: Command["run"] = async (values, context, terminal) => {
  const sources: PathSync[] = [];
  for (const path of pathsIn(values)) {
    try {
      const result = await callTool(syncPackageTool, argumentsFor(path, values), context);
      sources.push({ path, status: "synced", result });
    } catch (error) {
      const isOfPath = error instanceof UserError || error instanceof Deno.errors.PermissionDenied;
      if (!isOfPath || error instanceof UsageError) throw error;
      sources.push({ path, status: "failed", error: sentenceOf(error) });
    }
  }
  terminal.show(await terminal.word({ sources }), pathSyncsView);
  return sources.some(({ status }) => status === "failed") ? 1 : 0;
};

/** Standard input, or several paths that are to be one source. */
const syncAsOne: Command["run"] = async (values, context, terminal) => {
  const paths = pathsIn(values);
  const { input, name } = syncPackageTool;
  const request = validateArguments(input, argumentsFor(paths[0]!, values), name);
  const isPiped = paths[0] === "-";
  if (isPiped && Deno.stdin.isTerminal()) terminal.tell("Paste the links, then press Ctrl-D.");
  const content = isPiped ? await readBytes("-", "Standard input", MAX_FILE_BYTES) : paths;
  const { rebuildMissingIndex } = await import("../../../library/missing_index.ts");
  const { syncOnce } = await import("../../../library/sync/sync.ts");
  const rebuilt = await rebuildMissingIndex(context);
  const result = await syncOnce(context, content, request, pageReceiver(context));
  const warnings = [...rebuilt, ...result.warnings];
  terminal.show(await terminal.word({ ...result, warnings }), syncView);
  return 0;
};

function pathsIn({ PATH, MORE = [] }: Values): string[] {
  return [PATH ?? [], MORE].flat() as string[];
}

function argumentsFor(package_path: string, values: Values): Values {
  return { package_path, ...argumentsOfFlags(FLAGS, values) };
}

export const syncCommand: Command = {
  ...syncOne,
  changesTexts: true,
  async run(values, context, terminal) {
    const isBare = Object.values(syncOne.calls!.parameters)
      .every((shown) => values[shown.replace(/^--/, "")] === undefined);
    if (isBare) return await syncEverything.run(values, context, terminal);
    const paths = pathsIn(values);
    if (paths.length > 1 || paths[0] === "-") {
      if (values.browser !== undefined) throw new UsageError("Give paths or --browser, not both.");
      if (paths.length > 1 && paths.includes("-")) {
        throw new UsageError("Standard input (-) cannot be synced together with paths.");
      }
      const isOneSource = paths.length === 1 || values["source-id"] !== undefined;
      return await (isOneSource ? syncAsOne : syncEach)(values, context, terminal);
    }
    return await syncOne.run(
      { ...values, ...await inputOfNamed(context, values) },
      context,
      terminal,
    );
  },
};

/** `sync pocket` and `sync --source-id pocket` read that source again from where it came. */
async function inputOfNamed(context: Context, values: Values): Promise<Values> {
  const { PATH: path, "source-id": id, browser } = values as Record<string, string | undefined>;
  const namesInput = browser !== undefined ||
    path !== undefined && (id !== undefined || exists(path));
  const name = id ?? path;
  if (namesInput || name === undefined) return {};
  const { readIndex } = await import("../../../library/sources/store.ts");
  const { findSource, requireSource } = await import("../../../library/sources/registry.ts");
  const source = readIndex(context, (index) => (id ? requireSource : findSource)(index, name));
  if (source && !isAbsolute(source.input_path)) {
    throw new UserError(
      `The source "${name}" came from ${source.input_path}, so it has no one place to be read ` +
        `from. Give its input again, with --source-id ${shellQuote(name)}.`,
    );
  }
  return source ? { "PATH": source.input_path, "source-id": name } : {};
}

/** `sync chrome` is what people try first. */
async function assertNotBrowserName(path: string): Promise<void> {
  const { BROWSERS } = await import("../../../formats/browsers/installations.ts");
  const isBrowser = BROWSERS.some((browser) => browser === path.toLowerCase().split(":")[0]);
  if (!isBrowser || exists(path)) return;
  throw new UserError(
    `There is no file ${path}. To follow that browser, run ` +
      `\`${PROGRAM_NAME} sync --browser ${shellQuote(path)}\`.`,
  );
}
