import assert from "node:assert/strict";
import * as fc from "fast-check";
import { exportBookmarks } from "../../src/exporting/export.ts";
import { selectBookmarks } from "../../src/library/search/bookmarks.ts";
import { readIndex } from "../../src/library/sources/store.ts";
import { encodeBookmarkList } from "../../src/library/sync/bookmark_list.ts";
import { findTool } from "../../src/tools/catalogue.ts";
import { callTool } from "../../src/tools/definition/tool.ts";
import { Sandbox } from "../support/sandbox.ts";

/** What means something to one of the formats, among ordinary text. */
const PIECES = [
  ..."=+-@'\"`;|/\\[]{}<>&#*_% \t".split(""),
  ...["&amp;", "&#60;", "<DT>", "</A>", "<br>", "<!--", '["', '"]', "'=", "url", "0012"],
  ...["lamp", "Öl", "油灯", "🪔", "שמן", "e\u0301", "\u2028"],
];

const text = (more, minLength = 0) =>
  fc.array(fc.constantFrom(...PIECES, ...more), { maxLength: 6 })
    .map((pieces) => pieces.join("").trim()).filter(({ length }) => length >= minLength);

/** HTML has no place for a comma in a tag, a line break in a title, or a part of a second. */
function trees(format) {
  const isHtml = format === "html";
  const title = text(isHtml ? [","] : [",", "\n"]);
  const bookmark = fc.record({
    title,
    url: fc.tuple(
      fc.constantFrom("https://lamps.example/", "http://a.example/?a=1&copy=", "javascript:x"),
      text([","]),
    ).map((parts) => parts.join("")),
    note: text([",", "\n", "\n\n"], 1),
    tags: fc.uniqueArray(text(isHtml ? [] : [",", "\n"], 1), { minLength: 1, maxLength: 3 })
      .map((tags) => tags.map((text) => ({ text }))),
    addedAt: fc.integer({ min: 8e11, max: 2e12 }).map((ms) => isHtml ? ms - ms % 1000 : ms),
  }, { requiredKeys: ["title", "url"], noNullPrototype: true });
  const list = (depth) =>
    fc.uniqueArray(
      depth === 0 ? bookmark : fc.oneof(bookmark, fc.record({ title, children: list(depth - 1) })),
      {
        minLength: 1,
        maxLength: 4,
        size: "max",
        selector: (item) => item.children ? item.title : item,
      },
    );
  return list(3);
}

function flat(items, folder_path = []) {
  return items.flatMap(({ title, url, children, note = "", tags = [], addedAt }) =>
    children
      ? flat(children, [...folder_path, title])
      : { title, url, folder_path, tags: tags.map(({ text }) => text), note, addedAt }
  );
}

for (const format of ["html", "csv", "jsonl", "canvas"]) {
  Deno.test(`exporting as ${format} and syncing gives the same bookmarks`, async () => {
    await using box = new Sandbox();
    const context = box.context(), syncTool = await findTool("sync_package");
    const sync = (package_path, source_id) =>
      callTool(syncTool, { package_path, source_id, mode: "snapshot" }, context);
    let run = 0;

    await fc.assert(
      fc.asyncProperty(trees(format), async (items) => {
        const [first, second] = [`first-${++run}`, `second-${run}`];
        await sync(box.write(`${first}.json`, encodeBookmarkList({ format: "csv", items })), first);
        const { path, warnings } = await exportBookmarks(
          context,
          { format, filters: { source_id: first } },
          { path: box.path(second) },
        );
        assert.deepEqual([warnings, (await sync(path, second)).warnings], [[], []]);

        const found = readIndex(context, (index) => selectBookmarks(index, { source_id: second }))
          .map(({ title, url, folder_path, tags, note, added_at }) => {
            const addedAt = added_at ? Date.parse(added_at) : undefined;
            return { title, url, folder_path, tags, note, addedAt };
          });
        assert.deepEqual(found, flat(items));
      }),
      { seed: 18, numRuns: 20 },
    );
  });
}
