import { listDirectory } from "../../base/storage/files.ts";
import { isAbsolute, join } from "../../base/storage/path.ts";

/** The facts that decide where browsers keep their files. */
export interface Machine {
  os: typeof Deno.build.os;
  home: string;
  env: (name: string) => string | undefined;
}

export const BROWSERS = [
  ...["chrome", "chromium", "edge", "brave", "vivaldi", "arc", "firefox", "safari"],
] as const;
export type Browser = typeof BROWSERS[number];

/** A folder in which a browser may keep its profiles. */
export interface Installation {
  browser: Browser;
  root: string;
  /** A sandboxed package has profiles of its own, beside those of the ordinary one. */
  packaging?: "snap" | "flatpak";
}

/** Where each Chromium browser keeps its data. Windows adds `User Data` to its folder. */
const CHROMIUM_FOLDERS = [
  {
    browser: "chrome",
    mac: "Google/Chrome",
    linux: "google-chrome",
    windows: "Google/Chrome",
    flatpak: "com.google.Chrome",
  },
  {
    browser: "chromium",
    mac: "Chromium",
    linux: "chromium",
    windows: "Chromium",
    flatpak: "org.chromium.Chromium",
  },
  {
    browser: "edge",
    mac: "Microsoft Edge",
    linux: "microsoft-edge",
    windows: "Microsoft/Edge",
    flatpak: "com.microsoft.Edge",
  },
  {
    browser: "brave",
    mac: "BraveSoftware/Brave-Browser",
    linux: "BraveSoftware/Brave-Browser",
    windows: "BraveSoftware/Brave-Browser",
    flatpak: "com.brave.Browser",
  },
  {
    browser: "vivaldi",
    mac: "Vivaldi",
    linux: "vivaldi",
    windows: "Vivaldi",
    flatpak: "com.vivaldi.Vivaldi",
  },
] as const;

/** Every place worth a look on this machine. Most will not exist. */
export function installationsOn(machine: Machine): Installation[] {
  const places = machine.os === "darwin" ? onMac : machine.os === "windows" ? onWindows : onLinux;
  // Without a home folder the paths are relative, and would name whatever lies in the working one.
  return places(machine).filter(({ root }) => isAbsolute(root));
}

function onMac({ home }: Machine): Installation[] {
  const support = join(home, "Library/Application Support");
  return [
    ...CHROMIUM_FOLDERS.map(({ browser, mac }) => ({ browser, root: join(support, mac) })),
    { browser: "arc", root: join(support, "Arc") },
    { browser: "firefox", root: join(support, "Firefox") },
    { browser: "safari", root: join(home, "Library/Safari") },
  ];
}

function onWindows({ home, env }: Machine): Installation[] {
  const local = env("LOCALAPPDATA") ?? join(home, "AppData/Local");
  const roaming = env("APPDATA") ?? join(home, "AppData/Roaming");
  const packages = join(local, "Packages");
  return [
    ...CHROMIUM_FOLDERS
      .map(({ browser, windows }) => ({ browser, root: join(local, windows, "User Data") })),
    ...listDirectory(packages).filter(({ name }) => name.startsWith("TheBrowserCompany.Arc_"))
      .map(({ name }): Installation => (
        { browser: "arc", root: join(packages, name, "LocalCache/Local/Arc") }
      )),
    { browser: "firefox", root: join(roaming, "Mozilla/Firefox") },
  ];
}

function onLinux({ home, env }: Machine): Installation[] {
  const xdg = env("XDG_CONFIG_HOME");
  const config = xdg && isAbsolute(xdg) ? xdg : join(home, ".config");
  const snap = (browser: Browser, folder: string): Installation => (
    { browser, root: join(home, "snap", browser, "common", folder), packaging: "snap" }
  );
  const flatpak = (browser: Browser, id: string, folder: string): Installation => (
    { browser, root: join(home, ".var/app", id, folder), packaging: "flatpak" }
  );
  return [
    ...CHROMIUM_FOLDERS.flatMap(({ browser, linux, flatpak: id }) => [
      { browser, root: join(config, linux) },
      flatpak(browser, id, `config/${linux}`),
    ]),
    snap("chromium", "chromium"),
    { browser: "firefox", root: join(home, ".mozilla/firefox") },
    { browser: "firefox", root: join(config, "mozilla/firefox") },
    snap("firefox", ".mozilla/firefox"),
    flatpak("firefox", "org.mozilla.firefox", ".mozilla/firefox"),
    flatpak("firefox", "org.mozilla.firefox", "config/mozilla/firefox"),
  ];
}
