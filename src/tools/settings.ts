import * as z from "zod";
import { describeSettings, updateSettings } from "../settings/settings.ts";
import { defineTool, type Tool } from "./definition/tool.ts";

export const getSettingsTool = defineTool({
  name: "get_settings",
  title: "Show settings",
  description: "The settings in force, and where files are kept.",
  effects: { changes: "nothing" },
  input: z.strictObject({}),
  run: (_args, context) => describeSettings(context),
});

export const updateSettingsTool = defineTool({
  name: "update_settings",
  title: "Change settings",
  description: "Save a lasting preference. Objects merge; lists and scalars replace. Never keys.",
  effects: { changes: "replaces", repeatable: true },
  input: z.strictObject({
    changes: z.record(z.string(), z.unknown())
      .refine((changes) => Object.keys(changes).length > 0, "must name at least one setting")
      .describe("Any part of get_settings' `settings`"),
  }),
  run: ({ changes }, context) => updateSettings(context, changes),
});

export const tools: Tool[] = [getSettingsTool, updateSettingsTool];
