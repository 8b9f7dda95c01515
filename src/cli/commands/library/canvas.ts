import { UsageError } from "../../../base/errors.ts";
import { getContextTool } from "../../../tools/library/context.ts";
import { type Command, switchFlag } from "../../command/command.ts";
import { toolCommand } from "../../command/tool_command.ts";
import { contextView, mapView } from "../../views/library/canvas.ts";
import { orHowToStart } from "./how_to_start.ts";

const contextCommand = toolCommand({
  name: "context",
  tool: getContextTool,
  summary: "Show the cards, groups and arrows of a canvas, or of one part",
  example: "context --group Sourdough",
  positionals: { "[SOURCE]": "source_id" },
  flags: { section: "section", group: "group_id", item: "item_id", "no-refresh": "refresh" },
  view: contextView,
});

const mapCommand: Command = {
  name: "map",
  summary: "Draw a canvas as an SVG picture",
  example: "map --output canvas.svg",
  syntax: () => ({
    positionals: [{
      name: "SOURCE",
      schema: { type: "string", help: "The source; needed when there are several" },
    }],
    flags: [{
      name: "output",
      schema: { type: "string", title: "FILE", help: "Where to save it; else it goes to a pipe" },
    }, switchFlag("no-refresh", "Draw a live source as it was last synced")],
  }),
  async run(values, context, terminal) {
    const { SOURCE: sourceId, output } = values as Record<string, string | undefined>;
    if (!output && terminal.forPeople) {
      throw new UsageError("Name a file for the picture, such as --output canvas.svg.");
    }
    // In `map > canvas.svg` an error would become the picture.
    if (!output && !values.json) terminal.keepErrorsOffOutput();
    const { mapSource, saveMap } = await import("../../../library/canvas/map/map.ts");
    const { svg, ...summary } = await mapSource(context, sourceId, !values["no-refresh"]);
    if (output) terminal.show({ ...summary, path: saveMap(context, output, svg) }, mapView);
    else if (values.json) terminal.show({ ...summary, svg });
    else terminal.print(svg);
    return 0;
  },
};

export const commands: Command[] = [contextCommand, mapCommand].map(orHowToStart);
