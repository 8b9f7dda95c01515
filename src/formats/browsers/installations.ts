import { isAbsolute, join } from "node:path";
import { listDirectory } from "../../base/storage/files.ts";

/** The facts that decide where browsers keep their files. */
export interface Machine {
  os: typeof Deno.build.os;
  home: string;
  env: (name: string) => string | undefined;
}

export const BROWSERS = [
  ...["chrome", "chromium", "edge", "brave", "vivaldi", "arc", "firefox", "safari"],
  ...["zen", "librewolf", "floorp", "waterfox"],
] as const;
export type Browser = typeof BROWSERS[number];

/** A folder in which a browser may keep its profiles. */
export interface Installation {
  browser: Browser;
  root: string;
  /** A sandboxed package has profiles of its own, beside those of the ordinary one. */
  packaging?: "snap" | "flatpak" | "store";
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

/** Where Firefox and its forks keep their profiles: in the home folder, or lately under XDG. */
export const FIREFOX_FOLDERS = [
  {
    browser: "firefox",
    mac: "Firefox",
    linux: "mozilla/firefox",
    windows: "Mozilla/Firefox",
    flatpak: "org.mozilla.firefox",
  },
  { browser: "zen", mac: "zen", linux: "zen", windows: "zen", flatpak: "app.zen_browser.zen" },
  {
    browser: "librewolf",
    mac: "librewolf",
    linux: "librewolf",
    windows: "librewolf",
    flatpak: "io.gitlab.librewolf-community",
  },
  {
    browser: "floorp",
    mac: "Floorp",
    linux: "floorp",
    windows: "Floorp",
    flatpak: "one.ablaze.floorp",
  },
  {
    browser: "waterfox",
    mac: "Waterfox",
    linux: "waterfox",
    windows: "Waterfox",
    flatpak: "net.waterfox.waterfox",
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
    ...[...CHROMIUM_FOLDERS, ...FIREFOX_FOLDERS].map(({ browser, mac }) => ({
      browser,
      root: join(support, mac),
    })),
    { browser: "arc", root: join(support, "Arc") },
    { browser: "safari", root: join(home, "Library/Safari") },
  ];
}

function onWindows({ home, env }: Machine): Installation[] {
  const local = env("LOCALAPPDATA") ?? join(home, "AppData/Local");
  const roaming = env("APPDATA") ?? join(home, "AppData/Roaming");
  const packages = join(local, "Packages");
  const names = listDirectory(packages).map(({ name }) => name);
  const inPackage = (start: RegExp, folder: string): string[] =>
    names.filter((name) => start.test(name)).map((name) => join(packages, name, folder));
  return [
    ...CHROMIUM_FOLDERS
      .map(({ browser, windows }) => ({ browser, root: join(local, windows, "User Data") })),
    ...inPackage(/^TheBrowserCompany\.Arc_/, "LocalCache/Local/Arc")
      .map((root): Installation => ({ browser: "arc", root })),
    ...FIREFOX_FOLDERS.flatMap(({ browser, windows }) => [
      { browser, root: join(roaming, windows) },
      // Windows moves what a Microsoft Store app writes to AppData into its package's folder.
      ...inPackage(new RegExp(browser, "i"), `LocalCache/Roaming/${windows}`)
        .map((root): Installation => ({ browser, root, packaging: "store" })),
    ]),
  ];
}

function onLinux({ home, env }: Machine): Installation[] {
  const xdg = env("XDG_CONFIG_HOME");
  const config = xdg && isAbsolute(xdg) ? xdg : join(home, ".config");
  const snap = (browser: Browser, folder: string): Installation => (
    { browser, root: join(home, "snap", browser, folder), packaging: "snap" }
  );
  const flatpak = (browser: Browser, id: string, folder: string): Installation => (
    { browser, root: join(home, ".var/app", id, folder), packaging: "flatpak" }
  );
  return [
    ...CHROMIUM_FOLDERS.flatMap(({ browser, linux, flatpak: id }) => [
      { browser, root: join(config, linux) },
      flatpak(browser, id, `config/${linux}`),
      snap(browser, `current/.config/${linux}`),
    ]),
    snap("chromium", "common/chromium"),
    ...FIREFOX_FOLDERS.flatMap(({ browser, linux, flatpak: id }) => {
      // Under XDG a fork may put its name twice, where Firefox has its maker's and its own.
      const underXdg = browser === "firefox" ? [linux] : [linux, `${linux}/${linux}`];
      return [
        { browser, root: join(home, `.${linux}`) },
        ...underXdg.map((folder) => ({ browser, root: join(config, folder) })),
        snap(browser, `common/.${linux}`),
        ...underXdg.map((folder) => snap(browser, `common/.config/${folder}`)),
        flatpak(browser, id, `.${linux}`),
        ...underXdg.map((folder) => flatpak(browser, id, `config/${folder}`)),
      ];
    }),
  ];
}
