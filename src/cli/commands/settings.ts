import { UsageError } from "../../base/errors.ts";
import { PROVIDERS } from "../../settings/schema.ts";
import { merge, resetSettings } from "../../settings/settings.ts";
import type { JsonSchema } from "../../tools/definition/listing.ts";
import { getSettingsTool, updateSettingsTool } from "../../tools/settings.ts";
import { parseAssignment, requireSetting } from "../command/assignment.ts";
import { type Command, switchFlag } from "../command/command.ts";
import { SETTINGS_INPUT_FLAG } from "../command/input.ts";
import { toolCommand } from "../command/tool_command.ts";
import {
  changedSettingsView,
  doctorView,
  resetSettingsView,
  settingsView,
} from "../views/settings.ts";

const provider: JsonSchema = { type: "string", enum: [...PROVIDERS] };
const providers: JsonSchema = { type: "array", items: provider };

const SETTING_FLAGS: [flag: string, key: string, schema: JsonSchema][] = [
  ["archive", "archive.enabled", { type: "string", title: "BOOLEAN", enum: ["true", "false"] }],
  ["archive-dir", "archive.directory", { type: "string", title: "DIR" }],
  ["search-provider", "search.providers", providers],
  ["search-fallback-provider", "search.fallback_providers", providers],
  ["fetch-provider", "fetch.provider", provider],
  ["fetch-fallback-provider", "fetch.providers", providers],
  ["max-characters", "fetch.max_characters", { type: "integer" }],
];

const showCommand = toolCommand({
  name: "config show",
  tool: getSettingsTool,
  summary: "Show the settings in force",
  example: "config show",
  view: settingsView,
});

const setCommand = toolCommand({
  name: "config set",
  tool: updateSettingsTool,
  summary: "Change settings",
  example: "config set search.providers=exa,jina wiki.after_research=off",
  extra: {
    positionals: [{
      name: "KEY=VALUE",
      schema: { type: "array", help: "Any key of `config show`; write a list as a,b" },
    }],
    flags: [
      ...SETTING_FLAGS.map(([name, key, schema]) => ({
        name,
        schema: { ...schema, help: `Sets ${key}` },
      })),
      SETTINGS_INPUT_FLAG,
    ],
  },
  prepare(fromFile, values) {
    const fromFlags = SETTING_FLAGS.filter(([flag]) => values[flag] !== undefined)
      .map(([flag, key]) => `${key}=${values[flag]}`);
    const assignments = [...values["KEY=VALUE"] as string[] ?? [], ...fromFlags];
    if (assignments.length === 0 && values.input === undefined) {
      throw new UsageError("Name a setting to change, as KEY=VALUE. `config show` lists them.");
    }
    return { changes: merge(fromFile, ...assignments.map(parseAssignment)) };
  },
  view: changedSettingsView,
});

// No tool does this, since a reset could shorten privacy.never_send.
const unsetCommand: Command = {
  name: "config unset",
  summary: "Put settings back to their defaults",
  example: "config unset search.providers",
  syntax: () => ({
    positionals: [{
      name: "KEY",
      required: true,
      schema: { type: "array", help: "Any key of `config show`" },
    }],
  }),
  async run(values, context, terminal) {
    const keys = values.KEY as string[];
    for (const key of keys) requireSetting(key);
    terminal.show(await resetSettings(context, keys), resetSettingsView, { keys });
    return 0;
  },
};

const doctorCommand: Command = {
  name: "doctor",
  summary: "Check the program and every store, offline",
  example: "doctor",
  syntax: () => ({
    flags: [switchFlag("repair", "Set a damaged index aside and rebuild it from snapshots")],
  }),
  async run(values, context, terminal) {
    const { examine } = await import("../../tools/doctor.ts");
    const report = await examine(context, { repair: values.repair === true });
    terminal.show(report, doctorView);
    return report.status === "ok" ? 0 : 1;
  },
};

export const commands: Command[] = [showCommand, setCommand, unsetCommand, doctorCommand];
