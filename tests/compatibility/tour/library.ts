import { writeCanvas, writeChrome, writeExport } from "./inputs.ts";

/** Leaves the snapshot sources `lamps` and `canvas`. */
export async function visitLibrary({ box, step }) {
  const sync = (label, source_id, package_path) =>
    step(
      label,
      "sync_package",
      { package_path, source_id, mode: "snapshot" },
      "sync",
      `${package_path} --source-id ${source_id} --mode snapshot`,
    );
  await step("empty", "index_status", {}, "status");
  await sync("an export", "lamps", writeExport(box, "Oil lamps"));
  await sync("changed", "lamps", writeExport(box));
  await sync("unchanged", "lamps", writeExport(box));
  await sync("a canvas", "canvas", writeCanvas(box));
  await sync("no such file", "none", box.path("none.html"));
  writeChrome(box, ["Box kites", "Delta kites"]);
  await step("one profile", "list_browsers", {}, "browsers");
  await step(
    "a browser",
    "sync_package",
    { browser: "chrome", source_id: "chrome" },
    "sync",
    "--browser chrome --source-id chrome",
  );
  await step("synced", "list_browsers");
  await step(
    "live",
    "search_bookmarks",
    { query: "kites", source_id: "chrome" },
    "find",
    "kites --source chrome",
  );
  await step("live", "index_status", { source_id: "chrome" }, "status", "chrome");
  await step("removed", "remove_source", { source_id: "chrome" }, "remove", "chrome");
  await step("all sources", "index_status", {}, "status");
  await step("one source", "index_status", { source_id: "canvas" }, "status", "canvas");
  await step("unknown", "index_status", { source_id: "none" }, "status", "none");
  await step(
    "a page",
    "source_history",
    { source_id: "lamps", limit: 1 },
    "history",
    "lamps --limit 1",
  );

  const lamps = { source_id: "lamps" };
  const canvas = { source_id: "canvas" };
  await step("ranked", "search_bookmarks", { query: "lamps" }, "find", "lamps");
  await step("misspelt", "search_bookmarks", { query: "trimmnig" }, "find", "trimmnig");
  await step("some words", "search_bookmarks", { query: "wicks zeppelin" });
  await step("no hits", "search_bookmarks", { query: "zeppelin" }, "find", "zeppelin");
  await step(
    "targets",
    "search_bookmarks",
    { ...lamps, targets: ["lamp", "油灯"], limit: 1 },
    "search",
    "lamps --target lamp --target 油灯 --limit 1",
  );
  const { results: [{ item_id }] } = await step(
    "a group",
    "search_bookmarks",
    { ...canvas, group_id: "Sourdough" },
    "search",
    "canvas --group Sourdough",
  );
  await step("filters", "search_bookmarks", {
    ...lamps,
    tags: ["oil"],
    site: "lamps.example",
    added_after: "2019",
  });
  await step("bad arguments", "search_bookmarks", { limit: "many" }, "find", "lamps --limit many");
  await step("an export", "library_overview", lamps, "overview", "lamps");
  await step("a canvas", "library_overview", canvas, "overview", "canvas");
  await step("all sources", "library_overview");
  await step("similar", "find_duplicates", lamps, "duplicates", "lamps");
  await step("exact", "find_duplicates", { match: "exact" });
  await step("a canvas", "get_context", canvas, "context", "canvas");
  await step(
    "a group",
    "get_context",
    { ...canvas, group_id: "Sourdough" },
    "context",
    "canvas --group Sourdough",
  );
  await step(
    "a bookmark",
    "get_context",
    { ...canvas, item_id },
    "context",
    `canvas --item ${item_id}`,
  );
  await step("an export", "get_context", lamps);
}
