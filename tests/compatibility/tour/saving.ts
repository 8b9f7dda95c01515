import { OPENER } from "../../../src/cli/command/permissions.ts";
import { writeTinyModel } from "../../finding/meaning/tiny_model.ts";
import { article, html, redirect, Sites } from "../../support/sites.ts";

/** A library whose pages are read from their sites, searched, exported, backed up and deleted. */
export async function visitSaving(world) {
  const { box, step, front } = world;
  await using sites = new Sites();
  const urls = [
    sites.add({ "/rye": article("Rye bread") }) + "/rye",
    sites.add({ "/old": redirect(301, "/new"), "/new": article("Spelt") }) + "/old",
    sites.add({ "*": () => html("Gone", 410) }) + "/gone",
  ];
  const marks = [...urls, urls[0]].map((url) =>
    `<DT><A HREF="${url}" ADD_DATE="1600000000" TAGS="bread">Sourdough ${url.slice(-3)}</A>`
  );
  await box.json(["config", "set", "direct.enabled=true", "direct.allow_hosts=127.0.0.0/8"]);
  await box.json(["sync", box.write("bread.html", `<DL>${marks.join("\n")}</DL>`)]);

  await step("read, moved and gone", "save_pages", {}, "save");
  await step("hits", "search_passages", { queries: ["starter"] }, "passages", "starter");
  await step("no hits", "search_passages", { queries: ["zeppelin"] });
  await step("in saved text", "search_bookmarks", { query: "starter" }, "find", "starter");
  await step("by its URL", "read_archive", { url: urls[0] }, "read-archive", urls[0]);
  await step(
    "cleaned",
    "export_bookmarks",
    { format: "html", file_name: "clean", dedupe: true, drop_dead: true, fix_moved: true },
    "export",
    "--format html --output clean.html --dedupe --drop-dead --fix-moved",
  );
  const items = [{ url: urls[0], folder_path: ["Best"], note: "Clear." }];
  await step("items", "export_bookmarks", { format: "canvas", file_name: "best", items });
  if (front === "command") await visitEverydayCommands(world, urls[0]);
}

async function visitEverydayCommands({ box, run, note }, url) {
  box.write("clips/note.md", `---\nurl: ${url}\n---\nRye needs a sour dough.`);
  box.write("clips/diary.md", "No address.");
  await run("from files", "save", "--from clips");
  await run("to mend", "links");
  await run("one link", "links", `--url ${url}`);
  await run("the newest", "recent", "2");
  await run("a source", "rename", "bread loaves");

  Deno.chmodSync(box.write(`bin/${OPENER[0]}`, "#!/bin/sh\n"), 0o755);
  box.env.PATH = box.path("bin");
  await run("the best match", "open", "rye");
  await run("an own model", "embed", `--model ${writeTinyModel(box)}`);
  await run("a bookmark", "similar", url);

  await run("everything", "backup", "--output all.tar.gz");
  await run("counted", "forget", "--all");
  await run("deleted", "forget", "--all --yes");
  await run("over data", "restore", "all.tar.gz");
  await run("forced", "restore", "all.tar.gz --force");

  for (const words of [["completion", "bash"], ["man"]]) {
    const { code, stdout } = await box.run(words);
    note(`command ${words[0]}: text`, `exit ${code}`, stdout);
  }
}
