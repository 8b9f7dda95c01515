import { Interruption, UsageError, UserError } from "../../base/errors.ts";
import type { Context } from "../../settings/context.ts";
import { savePagesTool } from "../../tools/save.ts";
import type { Command, Values } from "../command/command.ts";
import type { Need } from "../command/permissions.ts";
import { toolCommand } from "../command/tool_command.ts";
import type { Terminal } from "../terminal/terminal.ts";
import { saveView, suppliedView } from "../views/save.ts";
import { orHowToStart } from "./library/how_to_start.ts";
import { FILTER_FLAGS } from "./library/search.ts";

const { offset: _offset, ...SAVE_FILTER_FLAGS } = FILTER_FLAGS;

const QUESTION = `Read your bookmarks' pages from their own sites?
This contacts the site of each bookmark, and any site that it redirects to. Each sees your IP \
address and the URL. No cookies are sent, and nothing goes to a provider. Private addresses, hosts \
in privacy.never_send and URLs that carry a token are left out.
Yes turns on the setting direct.enabled, so fetch-web and your agent then read sites in this way too.`;

const readingCommand = toolCommand({
  name: "save",
  tool: savePagesTool,
  summary: "Read and save the page of every bookmark, and check its link",
  example: "save --folder Reading --max-age 90",
  positionals: { "[SOURCE]": "source_id" },
  flags: {
    ...SAVE_FILTER_FLAGS,
    "research": "research_id",
    "max-age": "max_age_days",
    "via": "via",
  },
  extra: {
    flags: [{
      name: "from",
      schema: {
        type: "array",
        title: "PATH",
        help: "Take pages from a file or folder, offline: clipped Markdown, HTML or MHTML",
      },
    }],
  },
  needs: needsOfSave,
  view: saveView,
});

const saveCommand: Command = {
  ...readingCommand,
  changesTexts: true,
  async run(values, context, terminal) {
    if (values.from) return await saveFiles(values, context, terminal);
    const interrupt = new AbortController();
    const onInterrupt = (): void => interrupt.abort();
    Deno.addSignalListener("SIGINT", onInterrupt);
    try {
      const command = values.research ? readingCommand : orHowToStart(readingCommand);
      const code = await command.run(values, { ...context, signal: interrupt.signal }, terminal);
      return interrupt.signal.aborted ? 130 : code;
    } catch (error) {
      throw interrupt.signal.aborted ? new Interruption() : error;
    } finally {
      Deno.removeSignalListener("SIGINT", onInterrupt);
    }
  },
};

/** Asks a person before the first direct read. Without one, the tool says how to turn it on. */
async function needsOfSave(values: Values, context: Context, terminal: Terminal): Promise<Need[]> {
  if (values.from) return [];
  if (values.via === "providers") return ["providers"];
  const { loadSettings, updateSettings } = await import("../../settings/settings.ts");
  const { canPrompt, Prompts } = await import("../terminal/prompt.ts");
  const { hasSources } = await import("../../library/queries.ts");
  const hasWork = (): boolean => values.research !== undefined || hasSources(context);
  if (!loadSettings(context).direct.enabled && canPrompt() && hasWork()) {
    if (!await new Prompts(terminal).confirm(QUESTION, false)) {
      throw new UserError(
        "Nothing was read. `save --from PATH` takes pages that you already have.",
      );
    }
    await updateSettings(context, { direct: { enabled: true } });
  }
  return ["sites"];
}

async function saveFiles(values: Values, context: Context, terminal: Terminal): Promise<number> {
  const other = ["SOURCE", ...Object.values(readingCommand.calls!.parameters)]
    .find((name) => values[name.replace(/^--/, "")] !== undefined);
  if (other) throw new UsageError(`--from reads files, so it does not go with ${other}.`);
  const { saveFromFiles } = await import("../../finding/save/from_files.ts");
  const { bookmarkedUrls } = await import("../../finding/scope.ts");
  const { urls, hasSources } = await bookmarkedUrls(context, {});
  const report = await saveFromFiles(
    context,
    values.from as string[],
    hasSources ? urls : undefined,
  );
  terminal.show(report, suppliedView);
  return report.skipped === report.files ? 1 : 0;
}

export const commands: Command[] = [saveCommand];
