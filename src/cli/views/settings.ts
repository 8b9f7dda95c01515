import { sep } from "node:path";
import { isRecord } from "../../base/storage/json.ts";
import { wrap } from "../../base/text/wrap.ts";
import type { Repair } from "../../library/repair.ts";
import type { SettingsReport } from "../../settings/settings.ts";
import type { DoctorReport } from "../../tools/doctor.ts";
import { blocks, facts, glossary, hanging, lines, type Style, table } from "../terminal/style.ts";
import type { View } from "../terminal/terminal.ts";

type Row = [key: string, value: string];

export function settingsView(report: SettingsReport, style: Style): string {
  const { data_directory: data, database } = report.paths;
  const inData = (text: string): string =>
    text.startsWith(data + sep) ? `<data>${text.slice(data.length)}` : text;
  const rows = settingRows(report.settings).map(([key, value]): Row => [key, inData(value)]);
  // These keys are so long that they would leave the others' values no room.
  const isService = ([key]: Row): boolean => key.startsWith("professional_research.");
  return blocks(
    settingList(rows.filter((row) => !isService(row)), style),
    settingList(rows.filter(isService), style),
    facts(style, [
      ["Settings", report.config_path + (report.config_exists ? "" : " (none yet)")],
      ["<data>", data],
      ["Index", inData(database)],
    ]),
  );
}

export const changedSettingsView: View<SettingsReport> = (report, style, { changes }) =>
  lines(
    touchedSettings(report, settingRows(changes as object).map(([key]) => key), style),
    style.dim(`Saved in ${report.config_path}`),
  );

export const resetSettingsView: View<SettingsReport> = (report, style, { keys }) =>
  touchedSettings(report, keys as string[], style);

/** Only these settings, with the search fallback, which depends on whether providers are chosen. */
function touchedSettings({ settings }: SettingsReport, keys: string[], style: Style): string {
  const shown = keys.includes("search.providers") ? [...keys, "search.fallback_providers"] : keys;
  return settingList(settingRows(settings).filter(([key]) => shown.includes(key)), style);
}

function settingList(rows: Row[], style: Style): string {
  return glossary(style, rows.map(([key, value]) => [style.cyan(key), value]));
}

function settingRows(settings: object, prefix = ""): Row[] {
  return Object.entries(settings).flatMap(([key, value]): Row[] => {
    if (isRecord(value)) return settingRows(value, `${prefix}${key}.`);
    return [[prefix + key, Array.isArray(value) ? value.join(", ") || "[]" : String(value)]];
  });
}

export function doctorView(report: DoctorReport, style: Style): string {
  const marks = {
    ok: style.green("ok"),
    absent: style.dim("not used yet"),
    problem: style.red("problem"),
  };
  const rows = report.stores.map(({ store, status, path, bytes, detail = "" }) => [
    store,
    marks[status],
    bytes === undefined ? "" : sizeText(bytes),
    status === "problem" ? path : detail,
  ]);
  const problems = report.stores.filter(({ status }) => status === "problem");
  return blocks(
    report.repair && repairNotes(report.repair, style),
    facts(style, [
      ["Program", `${report.version}, on Deno ${report.runtime.deno}`],
      ["SQLite", `${report.sqlite_version}, ${report.fts5 ? "with" : "without"} FTS5`],
      ["Settings", report.config_path],
      ["Index", report.database],
    ]),
    table(style, null, rows),
    lines(
      ...problems.map(({ store, detail }) => hanging(style, `${style.red(store)}: `, detail ?? "")),
    ) ||
      style.green("No problem was found."),
  );
}

function repairNotes({ set_aside, restored, problems }: Repair, style: Style): string {
  return lines(
    set_aside && `The damaged index is now ${set_aside}.`,
    restored.length > 0 && style.green(`Restored from snapshots: ${restored.join(", ")}.`),
    ...problems.map((problem) => style.red(wrap(problem, style.columns))),
  ) || "The index needed no repair.";
}

function sizeText(bytes: number): string {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}
