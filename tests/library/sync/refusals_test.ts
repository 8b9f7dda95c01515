import assert from "node:assert/strict";
import { join } from "node:path";
import { zip } from "../../formats/fixtures.ts";
import { Library, linksHtml, writeChromeProfile } from "../library.ts";

const LOGINS = "https://bank.example/ alice FAKE\n";

Deno.test("an agent cannot import a list or notes from a hidden folder, by any way", async () => {
  await using box = new Library();
  const secret = box.write("home/.secrets/logins.txt", LOGINS);
  box.write("home/profile/Preferences", {});
  for (const link of ["link.txt", "profile/Bookmarks"]) {
    Deno.symlinkSync(secret, box.path("home", link));
  }
  const agent = await box.mcp("--offline");
  for (
    const package_path of [
      "~/.secrets/logins.txt",
      "~/link.txt",
      "~/profile",
      box.write("home/.notes.md", `- ${LOGINS}`),
      box.write("home/.secrets/all.zip", zip({ "a.html": linksHtml("a"), "logins.txt": LOGINS })),
    ]
  ) {
    assert.match(
      await agent.error("sync_package", { package_path }),
      /hidden folder.*in a terminal: bookmark-research sync \S+/,
    );
  }
  assert.deepEqual((await agent.call("index_status")).sources, []);
  await agent.call("sync_package", { package_path: box.write("home/links.txt", LOGINS) });
  await agent.call("sync_package", { package_path: box.write("home/.x/a.html", linksHtml("a")) });
});

Deno.test("a hidden list that the user synced is followed only if they made it live", async () => {
  await using box = new Library();
  const package_path = box.write("home/.notes/links.txt", "https://a.example/ First\n");
  await box.json(["sync", package_path, "--source-id", "main"]);
  const agent = await box.mcp("--offline");
  assert.match(await agent.error("sync_package", { package_path, mode: "live" }), /hidden folder/);

  await box.json(["sync", package_path, "--mode", "live"]);
  box.write("home/.notes/links.txt", "https://a.example/ Second\n");
  await agent.call("sync_package", { package_path });
  box.write("home/.notes/links.txt", "https://a.example/ The third\n");
  assert.deepEqual(await box.titles(), ["The third"]);
});

Deno.test("a live list that becomes a link into a hidden folder is not followed there", async () => {
  await using box = new Library();
  const path = box.write("home/links.txt", "https://a.example/ First\n");
  await box.sync(path, { mode: "live" });
  Deno.removeSync(path);
  Deno.symlinkSync(box.write("home/.secrets/logins.txt", LOGINS), path);
  await assert.rejects(box.search(), /hidden folder/);
  assert.deepEqual(await box.titles({ refresh: false }), ["First"]);
});

function encrypt(profile, name) {
  Deno.removeSync(join(profile, name));
  Deno.writeTextFileSync(join(profile, `Encrypted${name}2`), "v10");
}

Deno.test("a profile that becomes encrypted keeps its bookmarks, and says why", async () => {
  await using box = new Library();
  const profile = writeChromeProfile(box, "rye");
  await box.sync(profile);
  encrypt(profile, "Bookmarks");
  await box.refuses(profile, {}, /EncryptedBookmarks2.*HTML/);
  await assert.rejects(box.search(), /EncryptedBookmarks2/);
  const { source } = await box.status();
  assert.equal(source.state, "error");
  assert.match(String(source.error), /EncryptedBookmarks2/);
  assert.deepEqual(await box.titles({ refresh: false }), ["rye"]);
});

Deno.test("so does one half of a profile, and a new source follows the other half", async () => {
  await using box = new Library();
  const profile = writeChromeProfile(box, "account");
  Deno.renameSync(join(profile, "Bookmarks"), join(profile, "AccountBookmarks"));
  await box.sync(writeChromeProfile(box, "rye", "spelt"));
  encrypt(profile, "AccountBookmarks");
  await box.refuses(profile, {}, /EncryptedAccountBookmarks2.*left as it was/);

  assert.match((await box.sync(profile, { source_id: "rest" })).warnings[0], /may be incomplete/);
  writeChromeProfile(box, "rye");
  assert.deepEqual(await box.titles({ source_id: "rest" }), ["rye"]);
});
