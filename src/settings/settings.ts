import { assertKnownFormat, UserError } from "../base/errors.ts";
import { validate } from "../base/schema.ts";
import { exists, realPath, statOf } from "../base/storage/files.ts";
import { isRecord, readJsonFile, writeJsonFile } from "../base/storage/json.ts";
import { lock } from "../base/storage/lock.ts";
import { join, resolve } from "../base/storage/path.ts";
import { assertAgentMayChange } from "./agent_guard.ts";
import type { Context } from "./context.ts";
import { expandHome, type Locations } from "./locations.ts";
import {
  DIRECTORY_SECTIONS,
  type DirectorySection,
  type ProviderName,
  type Settings,
  settingsSchema,
} from "./schema.ts";
import { assertClaimable, assertStorable } from "./storage_rule.ts";

const FORMAT_VERSION = 1;
const DEFAULT_FOLDERS = { archive: "knowledge", wiki: "wiki", output: "research" };

type Overrides = Record<string, unknown>;

export interface SettingsReport {
  config_path: string;
  config_exists: boolean;
  settings: Settings;
  paths: { data_directory: string; database: string };
}

/** The settings in force. Read on every operation, so that a change needs no restart. */
export function loadSettings({ locations }: Pick<Context, "locations">): Settings {
  return complete(readOverrides(locations.config), locations, `Invalid ${locations.config}`);
}

/** Every provider that a search or a read may reach, each once. */
export function providersInUse({ search, fetch }: Settings): ProviderName[] {
  const named = [
    ...search.providers,
    ...search.fallback_providers,
    fetch.provider,
    ...fetch.providers,
  ];
  return [...new Set(named)];
}

export function describeSettings(context: Context): SettingsReport {
  const { config, data, database } = context.locations;
  return {
    config_path: config,
    config_exists: exists(config),
    settings: loadSettings(context),
    paths: { data_directory: data, database },
  };
}

/** Merges `changes` into the saved overrides. A bad change saves nothing. */
export async function updateSettings(
  context: Context,
  changes: Overrides,
): Promise<SettingsReport> {
  const { locations } = context;
  assertStorable(locations.config, "The settings file");
  complete(changes, locations, "Invalid settings");

  using _lock = await lock(`${locations.config}.lock`);
  const overrides = merge(
    { schema_version: FORMAT_VERSION },
    readOverrides(locations.config),
    changes,
  );
  const updated = complete(overrides, locations, `Invalid ${locations.config}`);
  const moved = DIRECTORY_SECTIONS.filter((section) => isSet(changes, section, "directory"));
  if (context.guarded) assertAgentMayChange(context, loadSettings(context), updated, moved);
  for (const section of moved) assertUsableFolder(section, updated[section].directory);
  // People keep settings in a dotfiles repository, behind a symlink that must survive.
  writeJsonFile(realPath(locations.config), overrides);
  return describeSettings(context);
}

/** Drops saved overrides, such as `search.providers`, so that their defaults hold again. */
export async function resetSettings(context: Context, keys: string[]): Promise<SettingsReport> {
  const { locations } = context;
  if (!exists(locations.config)) return describeSettings(context);
  assertStorable(locations.config, "The settings file");

  using _lock = await lock(`${locations.config}.lock`);
  const overrides = keys.map((key) => key.split(".")).reduce(
    without,
    readOverrides(locations.config),
  );
  complete(overrides, locations, `Invalid ${locations.config}`);
  writeJsonFile(realPath(locations.config), overrides);
  return describeSettings(context);
}

/** A section that is left empty goes too. */
function without(overrides: Overrides, [name, ...below]: string[]): Overrides {
  const { [name!]: value, ...others } = overrides;
  if (below.length === 0) return others;
  if (!isRecord(value)) return overrides;
  const rest = without(value, below);
  return Object.keys(rest).length > 0 ? { ...overrides, [name!]: rest } : others;
}

function readOverrides(path: string): Overrides {
  if (statOf(path)?.isDirectory) {
    throw new UserError(`${path} is a folder. The settings are a file, such as settings.json.`);
  }
  const saved = readJsonFile(path) ?? {};
  if (!isRecord(saved)) throw new UserError(`${path} must hold a JSON object. Mend or delete it.`);
  assertKnownFormat(path, saved.schema_version, FORMAT_VERSION);
  return saved;
}

function complete(overrides: Overrides, { data, home }: Locations, heading: string): Settings {
  const settings = validate(settingsSchema, overrides, heading);
  // Someone who chose "only Exa" gets only Exa.
  if (
    isSet(overrides, "search", "providers") && !isSet(overrides, "search", "fallback_providers")
  ) {
    settings.search.fallback_providers = [];
  }
  for (const section of DIRECTORY_SECTIONS) {
    const directory = settings[section].directory ?? join(data, DEFAULT_FOLDERS[section]);
    settings[section].directory = resolve(expandHome(directory, home));
  }
  return settings as Settings;
}

function assertUsableFolder(section: DirectorySection, directory: string): void {
  if (statOf(directory)?.isDirectory === false) {
    throw new UserError(`${section}.directory (${directory}) is a file. Choose a folder.`);
  }
  if (section === "output") assertStorable(directory, "output.directory");
  else assertClaimable(directory, section);
}

function isSet(overrides: Overrides, section: string, key: string): boolean {
  return isRecord(overrides[section]) && overrides[section][key] !== undefined;
}

/** Objects merge deeply; lists and scalars replace. */
export function merge(...layers: Overrides[]): Overrides {
  const merged = new Map<string, unknown>();
  for (const [key, value] of layers.flatMap((layer) => Object.entries(layer))) {
    const earlier = merged.get(key);
    merged.set(key, isRecord(earlier) && isRecord(value) ? merge(earlier, value) : value);
  }
  return Object.fromEntries(merged);
}
