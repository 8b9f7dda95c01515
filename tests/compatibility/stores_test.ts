import assert from "node:assert/strict";
import { overMcp, ScriptedAgent } from "../support/agent.ts";
import { startEverythingRemote } from "../support/everything_remote.ts";
import { article } from "../support/standins/mod.ts";
import { pageWrite } from "../support/wiki.ts";
import { readContents } from "./frozen/contents.ts";
import { KITES } from "./frozen/fill.ts";
import { thawInto } from "./frozen/zip.ts";
import { recordsOf, RELEASES } from "./releases.ts";
import { LAMPS, provideCodex, writeChrome } from "./tour/inputs.ts";

for (const release of RELEASES) {
  Deno.test(`the stores that ${release} wrote`, async ({ step }) => {
    await using world = await startEverythingRemote();
    const { box, web, openai } = world;
    web.setAnyPage((url) => ({ title: "Read later", text: article(`${url} today`) }));
    const recorded = thawInto(box, Deno.readFileSync(recordsOf(release).stores));
    const task = (name) => recorded.tasks.find(({ brief }) => brief === name).research_id;
    const server = await box.mcp();
    const { call } = server;
    const assertHealthy = async () => {
      const { stores } = await box.json(["doctor"]);
      assert.deepEqual(stores.filter(({ status }) => status === "problem"), []);
    };

    await step("give back all that the release found in them", async () => {
      assert.deepEqual(await readContents(box, call), recorded);
      await assertHealthy();
    });

    await step("can be searched", async () => {
      assert.equal((await call("search_bookmarks", { query: "油灯" })).results[0].url, LAMPS);
      const { results } = await call("search_bookmarks", { query: "kite 1077" });
      assert.equal(results[0].title, "Kite number 1077");
      assert.equal((await call("search_archive", { query: "灯芯" })).results[0].url, LAMPS);
      assert.equal((await call("wiki_search", { query: "second" })).results[0].page_id, "bread");
    });

    await step("follow a browser's next change, and keep every other bookmark's ID", async () => {
      writeChrome(box, KITES.with(700, "A tetrahedron"));
      await call("sync_package", { browser: "chrome", source_id: "chrome" });
      const { bookmarks } = recorded.sources.find(({ source_id }) => source_id === "chrome");
      const { sources } = await readContents(box, call);
      assert.deepEqual(
        sources.find(({ source_id }) => source_id === "chrome").bookmarks,
        bookmarks.with(700, { ...bookmarks[700], title: "A tetrahedron" }),
      );
      assert.equal((await call("search_bookmarks", { query: "tetrahedron" })).total, 1);
    });

    await step("restore the oldest snapshot of each kind of source", async () => {
      for (
        const [source_id, title] of [["lamps", "Lamps"], ["chrome", KITES[0]], [
          "dropped",
          "Dropped",
        ]]
      ) {
        const { versions } = await call("source_history", { source_id });
        await call("sync_package", { package_path: versions.at(-1).snapshot_path, source_id });
        const { results, total } = await call("search_bookmarks", { source_id });
        assert.deepEqual([results[0].title, total < 10], [title, true]);
      }
    });

    await step("let a task that was cut off, and one that was closed, go on", async () => {
      const research_id = task("Active");
      const entry = { kind: "interruption", operation_id: "cut-off", text: "It was killed." };
      await call("research_record", { research_id, entry });
      const agent = new ScriptedAgent(overMcp(server), research_id);
      await agent.readAll();
      assert.equal((await agent.finish("completed")).status, "completed");

      const closed = { research_id: task("Incomplete") };
      await call("research_record", { ...closed, entry: { kind: "resume", text: "Years later." } });
      assert.equal((await call("research_status", closed)).status, "active");
    });

    await step("take a new page, a new revision and a new job, with the saved key", async () => {
      await call("fetch_web", { urls: [LAMPS] });
      assert.equal((await call("search_archive", { query: "today", url: LAMPS })).total, 1);
      await call("wiki_write", { ...pageWrite("wicks", task("Elsewhere")), expected_revision: 1 });
      assert.notEqual((await call("wiki_lint")).status, "error");
      await call("research_service_start", {
        provider: "openai",
        input: "Oil",
        operation_id: "new",
      });
      assert.equal(openai.creates[0].headers.authorization, "Bearer an-invented-key");
      await assertHealthy();
    });

    await step("let an installed host package be updated", async () => {
      provideCodex(box);
      const { hosts } = await box.json(["update"]);
      assert.deepEqual(hosts.map(({ host, status }) => [host, status]), [["codex", "updated"]]);
    });
  });
}
