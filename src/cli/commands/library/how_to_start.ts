import type { Command } from "../../command/command.ts";

/** A person who has no sources yet sees how to add one, in place of an empty answer. */
export function orHowToStart(command: Command): Command {
  return {
    ...command,
    async run(values, context, terminal) {
      if (!terminal.forPeople) return await command.run(values, context, terminal);
      const { hasSources } = await import("../../../library/queries.ts");
      const { rebuildMissingIndex } = await import("../../../library/missing_index.ts");
      for (const warning of await rebuildMissingIndex(context)) terminal.warn(warning);
      if (hasSources(context)) return await command.run(values, context, terminal);
      const { listBrowsers } = await import("../../../library/sources/browsers.ts");
      const { noSourcesView } = await import("../../views/library/sources.ts");
      terminal.show(listBrowsers(context).profiles, noSourcesView);
      return (values.SOURCE ?? values.source) === undefined ? 0 : 1;
    },
  };
}
