import { basename, join, resolve } from "node:path";
import { listDirectory } from "../../base/storage/files.ts";
import { isRecord } from "../../base/storage/json.ts";
import { isReadable, kindOfProfile } from "./files.ts";
import { type Browser, FIREFOX_FOLDERS, type Installation } from "./installations.ts";

export interface FoundProfile {
  /** What follows the browser in its ID. */
  key: string;
  name: string;
  path: string;
}

const FINDERS: Partial<Record<Browser, (root: string) => FoundProfile[]>> = {
  ...Object.fromEntries(FIREFOX_FOLDERS.map(({ browser }) => [browser, firefoxProfiles])),
  safari: (root) => [{ key: "default", name: "Safari", path: root }],
  arc: (root) => [
    { key: "sidebar", name: "Sidebar", path: root },
    ...chromiumProfiles(join(root, "User Data")),
  ],
};

/**
 * The profiles of one installation that have been used, the default one first. A folder that we may
 * not look into stands for its profiles, so that the user learns why they are missing.
 */
export function profilesOf({ browser, root }: Installation): FoundProfile[] {
  const candidates = (FINDERS[browser] ?? chromiumProfiles)(root);
  const found = candidates.filter(({ path }) => orElse(undefined, () => kindOfProfile(path)));
  if (found.length > 0 || orElse(true, () => isReadable(root))) return found;
  return [{ key: "default", name: "Default", path: root }];
}

function chromiumProfiles(root: string): FoundProfile[] {
  const names = chromiumNames(root);
  // Where the root cannot be listed, the usual profile can still be found by its name.
  const folders = [...new Set(["Default", ...namesIn(root)])]
    .filter((folder) => /^(?:Default|Profile \d+)$/.test(folder) || names.has(folder));
  const rank = (folder: string): number =>
    folder === "Default" ? -1 : Number(/^Profile (\d+)$/.exec(folder)?.[1] ?? Number.MAX_VALUE);
  return folders.sort((a, b) => rank(a) - rank(b))
    .map((key) => ({ key, name: names.get(key) ?? key, path: join(root, key) }));
}

/** Each profile's folder, with the name that its user sees. */
function chromiumNames(root: string): Map<string, string> {
  const profiles: unknown = orElse(
    undefined,
    () => JSON.parse(Deno.readTextFileSync(join(root, "Local State"))).profile.info_cache,
  );
  return new Map(
    Object.entries(isRecord(profiles) ? profiles : {}).map(([folder, info]) => [
      folder,
      isRecord(info) && typeof info.name === "string" ? info.name : folder,
    ]),
  );
}

const SALTED_FOLDER = /^\w{8}\.(.+)/;

/** A profile made in Firefox's own Profiles menu is not in `profiles.ini`, but lies beside those. */
function firefoxProfiles(root: string): FoundProfile[] {
  const beside = [root, join(root, "Profiles")].flatMap((parent) =>
    namesIn(parent).flatMap((folder) => {
      const name = SALTED_FOLDER.exec(folder)?.[1];
      return name ? { key: name, name, path: join(parent, folder) } : [];
    })
  );
  const listed = profilesInIni(root);
  return [...listed, ...beside.filter(({ path }) => listed.every((other) => other.path !== path))];
}

function profilesInIni(root: string): FoundProfile[] {
  const sections = iniSections(orElse("", () => Deno.readTextFileSync(join(root, "profiles.ini"))));
  // `Default=1` often marks a profile that no installation has used for years.
  const installed = sections.filter(({ heading }) => heading.startsWith("Install"))
    .map(({ values }) => values.get("Default"));
  const rank = (values: Map<string, string>): number =>
    installed.includes(values.get("Path")) ? 0 : values.get("Default") === "1" ? 1 : 2;
  return sections.map(({ values }) => values).filter((values) => values.get("Path"))
    .sort((a, b) => rank(a) - rank(b))
    .map((values) => {
      const path = resolve(root, values.get("Path")!);
      const name = values.get("Name") || basename(path);
      return { key: name, name, path };
    });
}

/** Firefox's INI has no quoting or trailing comments: a path is all that follows the `=`. */
function iniSections(text: string): { heading: string; values: Map<string, string> }[] {
  return text.replace("\ufeff", "").split(/^\[/m).slice(1).map((section) => ({
    heading: section.split("]", 1)[0]!,
    values: new Map(
      section.matchAll(/^(\w+)=(.*)$/gm).map(([, key, value]) => [key!, value!.trim()]),
    ),
  }));
}

function namesIn(directory: string): string[] {
  return orElse([], () => listDirectory(directory)).map(({ name }) => name);
}

/** One browser's missing or damaged file must not hide the other browsers. */
function orElse<Value>(fallback: Value, read: () => Value): Value {
  try {
    return read();
  } catch {
    return fallback;
  }
}
