import { assertKnownFormat, UserError } from "../base/errors.ts";
import { validate } from "../base/schema.ts";
import { exists, realPath, statOf } from "../base/storage/files.ts";
import { isRecord, readJsonFile, writeJsonFile } from "../base/storage/json.ts";
import { lock } from "../base/storage/lock.ts";
import { assertAgentMayChange } from "./agent_guard.ts";
import type { Context } from "./context.ts";
import { type Folders, foldersOf } from "./folders.ts";
import type { Locations } from "./locations.ts";
import {
  DIRECTORY_SECTIONS,
  type DirectorySection,
  type ProviderName,
  type Settings,
  settingsSchema,
} from "./schema.ts";
import { assertClaimable, assertFileChoosable, assertFolderChoosable } from "./storage_rule.ts";

const FORMAT_VERSION = 1;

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
  assertSettingsWritable(locations);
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
  // Only what is being moved is checked, so that bad settings can be mended one at a time.
  for (const section of moved) {
    assertUsableFolder(locations, section, foldersOf(overrides, locations));
  }
  // People keep settings in a dotfiles repository, behind a symlink that must survive.
  writeJsonFile(realPath(locations.config), overrides);
  return describeSettings(context);
}

/** Drops saved overrides, such as `search.providers`, so that their defaults hold again. */
export async function resetSettings(context: Context, keys: string[]): Promise<SettingsReport> {
  const { locations } = context;
  if (!exists(locations.config)) return describeSettings(context);
  assertSettingsWritable(locations);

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

function assertNoFolder(path: string): void {
  if (statOf(path)?.isDirectory) {
    throw new UserError(`${path} is a folder. The settings are a file, such as settings.json.`);
  }
}

function readOverrides(path: string): Overrides {
  assertNoFolder(path);
  const saved = readJsonFile(path) ?? {};
  if (!isRecord(saved)) throw new UserError(`${path} must hold a JSON object. Mend or delete it.`);
  assertKnownFormat(path, saved.schema_version, FORMAT_VERSION);
  return saved;
}

function complete(overrides: Overrides, locations: Locations, heading: string): Settings {
  const settings = validate(settingsSchema, overrides, heading);
  // Someone who chose "only Exa" gets only Exa.
  if (
    isSet(overrides, "search", "providers") && !isSet(overrides, "search", "fallback_providers")
  ) {
    settings.search.fallback_providers = [];
  }
  const folders = foldersOf(settings, locations);
  for (const section of DIRECTORY_SECTIONS) settings[section].directory = folders[section];
  return settings as Settings;
}

function assertSettingsWritable(locations: Locations): void {
  assertNoFolder(locations.config);
  assertFileChoosable(locations, {
    purpose: "settings",
    path: locations.config,
    subject: "The settings file",
  });
}

function assertUsableFolder(
  locations: Locations,
  section: DirectorySection,
  folders: Folders,
): void {
  const directory = folders[section];
  assertFolderChoosable(locations, section, folders);
  if (statOf(directory)?.isDirectory === false) {
    throw new UserError(`${section}.directory (${directory}) is a file. Choose a folder.`);
  }
  if (section !== "output") assertClaimable(directory, section);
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
