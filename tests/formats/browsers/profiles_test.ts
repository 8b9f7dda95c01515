import assert from "node:assert/strict";
import { join, relative } from "node:path";
import { findProfile, listProfiles } from "../../../src/formats/browsers/profiles.ts";
import { Sandbox } from "../../support/sandbox.ts";

function machine(box, os, env = {}) {
  return { os, home: box.env.HOME, env: (name) => env[name] };
}

/** Makes a profile of the right kind in each folder, and gives what must then be listed. */
function install(box, foldersById) {
  for (const [id, folder] of Object.entries(foldersById)) {
    const write = (name, content = "") => box.write(join("home", folder, name), content);
    if (/^(firefox|zen|librewolf|floorp|waterfox)/.test(id)) {
      write("places.sqlite");
      write(
        "../profiles.ini",
        `[Profile0]\r\nName=${id.split(":")[1]}\r\nIsRelative=1\r\nPath=p\r\n`,
      );
    } else if (id === "safari:default") write("Bookmarks.plist");
    else write(id === "arc:sidebar" ? "StorableSidebar.json" : "Preferences");
  }
  return foldersById;
}

function listed(machine) {
  return Object.fromEntries(
    listProfiles(machine).map(({ id, path }) => [id, relative(machine.home, path)]),
  );
}

Deno.test("every browser is found on macOS", async () => {
  await using box = new Sandbox();
  const support = "Library/Application Support";
  const installed = install(box, {
    "chrome:Default": `${support}/Google/Chrome/Default`,
    "chromium:Default": `${support}/Chromium/Default`,
    "edge:Default": `${support}/Microsoft Edge/Default`,
    "brave:Default": `${support}/BraveSoftware/Brave-Browser/Default`,
    "vivaldi:Default": `${support}/Vivaldi/Default`,
    "arc:sidebar": `${support}/Arc`,
    "arc:Default": `${support}/Arc/User Data/Default`,
    "firefox:main": `${support}/Firefox/p`,
    "zen:main": `${support}/zen/p`,
    "librewolf:main": `${support}/librewolf/p`,
    "floorp:main": `${support}/Floorp/p`,
    "waterfox:main": `${support}/Waterfox/p`,
    "safari:default": "Library/Safari",
  });
  assert.deepEqual(listed(machine(box, "darwin")), installed);
  assert.deepEqual(listed(machine(box, "linux")), {});
});

Deno.test("every browser is found on Windows", async () => {
  await using box = new Sandbox();
  const installed = install(box, {
    "chrome:Default": "Local/Google/Chrome/User Data/Default",
    "chromium:Default": "Local/Chromium/User Data/Default",
    "edge:Profile 2": "Local/Microsoft/Edge/User Data/Profile 2",
    "brave:Default": "Local/BraveSoftware/Brave-Browser/User Data/Default",
    "vivaldi:Default": "Local/Vivaldi/User Data/Default",
    "arc:sidebar": "Local/Packages/TheBrowserCompany.Arc_abc123/LocalCache/Local/Arc",
    "firefox:main": "Roaming/Mozilla/Firefox/p",
    "firefox-store:main":
      "Local/Packages/Mozilla.Firefox_abc123/LocalCache/Roaming/Mozilla/Firefox/p",
    "zen:main": "Roaming/zen/p",
    "librewolf:main": "Roaming/librewolf/p",
    "librewolf-store:main": "Local/Packages/1.LibreWolf_abc123/LocalCache/Roaming/librewolf/p",
    "floorp:main": "Roaming/Floorp/p",
    "waterfox:main": "Roaming/Waterfox/p",
  });
  const env = { LOCALAPPDATA: box.path("home/Local"), APPDATA: box.path("home/Roaming") };
  assert.deepEqual(listed(machine(box, "windows", env)), installed);
});

Deno.test("every browser is found on Linux, as a Snap and a Flatpak too", async () => {
  await using box = new Sandbox();
  const installed = install(box, {
    "chrome:Default": "xdg/google-chrome/Default",
    "chrome-flatpak:Default": ".var/app/com.google.Chrome/config/google-chrome/Default",
    "chromium:Default": "xdg/chromium/Default",
    "chromium-snap:Default": "snap/chromium/common/chromium/Default",
    "edge:Default": "xdg/microsoft-edge/Default",
    "brave:Default": "xdg/BraveSoftware/Brave-Browser/Default",
    "vivaldi:Default": "xdg/vivaldi/Default",
    "firefox:old": ".mozilla/firefox/p",
    "firefox:new": "xdg/mozilla/firefox/p",
    "firefox-snap:main": "snap/firefox/common/.mozilla/firefox/p",
    "brave-snap:Default": "snap/brave/current/.config/BraveSoftware/Brave-Browser/Default",
    "zen:main": ".zen/p",
    "zen-flatpak:main": ".var/app/app.zen_browser.zen/.zen/p",
    "librewolf:old": ".librewolf/p",
    "librewolf:new": "xdg/librewolf/librewolf/p",
    "floorp:main": ".floorp/p",
    "waterfox:main": ".waterfox/p",
    "firefox-flatpak:main": ".var/app/org.mozilla.firefox/.mozilla/firefox/p",
  });
  assert.deepEqual(
    listed(machine(box, "linux", { XDG_CONFIG_HOME: box.path("home/xdg") })),
    installed,
  );
});

Deno.test("Chromium's profiles have their users' names, and are picked by ID or name", async () => {
  await using box = new Sandbox();
  for (const folder of ["Profile 10", "Profile 2", "Default", "System Profile", "Guest Profile"]) {
    box.write(`home/.config/google-chrome/${folder}/Preferences`, "{}");
  }
  box.write("home/.config/google-chrome/Local State", {
    profile: { info_cache: { "Profile 2": { name: "Work" } } },
  });
  const linux = machine(box, "linux", { XDG_CONFIG_HOME: "relative/is/ignored" });
  assert.deepEqual(listProfiles(linux).map(({ id, name, default: usual }) => [id, name, usual]), [
    ["chrome:Default", "Default", true],
    ["chrome:Profile 2", "Work", false],
    ["chrome:Profile 10", "Profile 10", false],
  ]);
  const picked = ["chrome", "Google Chrome", "chrome:profile 10", "chrome:Work"]
    .map((wanted) => findProfile(linux, wanted).id);
  assert.deepEqual(picked, [
    "chrome:Default",
    "chrome:Default",
    "chrome:Profile 10",
    "chrome:Profile 2",
  ]);
  assert.throws(
    () => findProfile(linux, "chorme"),
    /Did you mean "chrome"\? These were found: chrome:Default, 'chrome:Profile 2'/,
  );

  box.write("home/.config/google-chrome/Local State", '{"profile": {"info_');
  assert.equal(listProfiles(linux).length, 3);
});

Deno.test("Firefox's default is the installation's, and a profile may lie anywhere", async () => {
  await using box = new Sandbox();
  box.write("home/.mozilla/firefox/a.default/places.sqlite", "");
  box.write("home/.mozilla/firefox/c.unused/times.json", "");
  box.write("else;where #2/places.sqlite", "");
  box.write(
    "home/.mozilla/firefox/profiles.ini",
    [
      ...["[Profile0]", "Name=default", "IsRelative=1", "Path=a.default", "Default=1"],
      ...["[Profile1]", "Name=release", "IsRelative=0", `Path=${box.path("else;where #2")}`],
      ...["[Profile2]", "Name=never started", "IsRelative=1", "Path=c.unused"],
      ...["[Install4F96D1932A9F858E]", `Default=${box.path("else;where #2")}`],
    ].join("\n"),
  );
  const linux = machine(box, "linux");
  assert.deepEqual(listProfiles(linux).map(({ id }) => id), ["firefox:release", "firefox:default"]);
  assert.equal(findProfile(linux, "firefox").path, box.path("else;where #2"));
});

Deno.test("a Firefox profile that profiles.ini lacks is found by its folder", async () => {
  await using box = new Sandbox();
  const root = "Library/Application Support/Firefox";
  const installed = install(box, { "firefox:main": `${root}/p` });
  box.write(`home/${root}/Profiles/Ab3dEf7h.Profile 1/places.sqlite`, "");
  box.write(`home/${root}/Profiles/zz3dEf7h.Never started/prefs.js`, "");
  assert.deepEqual(listed(machine(box, "darwin")), {
    ...installed,
    "firefox:Profile 1": `${root}/Profiles/Ab3dEf7h.Profile 1`,
  });
  assert.equal(findProfile(machine(box, "darwin"), "firefox").id, "firefox:main");
});

Deno.test("of two installations, the one last used is the default, and IDs differ", async () => {
  await using box = new Sandbox();
  install(box, { "firefox:main": ".mozilla/firefox/p" });
  install(box, {
    "firefox:main": ".config/mozilla/firefox/p",
    "firefox-snap:main": "snap/firefox/common/.mozilla/firefox/p",
  });
  for (const folder of [".mozilla", ".config/mozilla"]) {
    Deno.utimeSync(box.path("home", folder, "firefox/p/places.sqlite"), 1, 1);
  }
  const profiles = listProfiles(machine(box, "linux"));
  assert.deepEqual(profiles.map(({ id, default: usual }) => [id, usual]), [
    ["firefox:main", false],
    ["firefox:p", false],
    ["firefox-snap:main", true],
  ]);
});
