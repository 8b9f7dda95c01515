import assert from "node:assert/strict";
import { Rows } from "../../../../src/library/sync/items/rows.ts";
import { CanvasBuilder } from "../../../support/canvas.ts";
import { Library } from "../../library.ts";

Deno.test("repeats are numbered, however many other bookmarks lie between them", () => {
  const links = Array.from({ length: 5000 }, (_, at) => ({
    title: "",
    url: `https://links.example/${at}`,
  }));
  const ids = new Rows([...links, ...links, ...links]).itemIds;
  const firsts = ids.slice(0, links.length);
  assert(firsts.every((id) => /^[0-9a-v]{8}$/.test(id)));
  assert.deepEqual(ids, ["", "-2", "-3"].flatMap((suffix) => firsts.map((id) => id + suffix)));
});

const links = (count) =>
  Array.from({ length: count }, (_, at) => ({
    id: `link-${at}`,
    title: "x".repeat(at % 29),
    url: `https://links.example/${at}`,
  }));
const MAIN = new CanvasBuilder().main([]).pathOf("permanent-section");

Deno.test("derived IDs are those that the first release gave", () => {
  const link = { title: "A", url: "https://a.example/" };
  assert.deepEqual(new Rows([link, { title: "Folder", children: [link, link] }]).itemIds, [
    "smmqhia6",
    "23mqcapq",
    "mt4o7qtb",
    "mt4o7qtb-2",
  ]);
});

Deno.test("a fault in a large card is named at its place, and changes nothing", async () => {
  await using box = new Library();
  const path = box.writeCanvas("c", new CanvasBuilder().main(links(2000)));
  await box.sync(path);
  const sound = Deno.readTextFileSync(box.path("c", MAIN)), id = '"id": "link-1500"';
  const line = sound.slice(0, sound.indexOf(id)).split("\n").length;
  const faults = [
    ['"id": null', /tree\.children\[1500\] has no id/],
    ['"id": "link-7"', /tree\.children\[1500\] repeats the item ID "link-7"/],
    ['"id": "link-1999"', /tree\.children\[1999\] repeats the item ID "link-1999"/],
    [`${id}, ${id}`, new RegExp(`line ${line}, .* the key "id" is repeated`)],
    [`${id}}`, new RegExp(`not valid JSON: at line ${line + 1},`)],
  ];
  for (const [written, message] of faults) {
    box.write(`c/${MAIN}`, sound.replace(id, written));
    await box.refuses(path, {}, message);
  }
});

Deno.test("a long list that gives no items must be valid JSON too", async () => {
  await using box = new Library();
  const canvas = new CanvasBuilder().main(links(1)).copy("B"), files = canvas.files();
  await box.sync(box.writeCanvas("c", canvas));
  const sound = `{"items": ${JSON.stringify(links(2000))},`;
  const broken = sound.replace('"link-1500"', "link-1500");
  for (const [name, text] of files.set("Temporary/unrelated.json", '{"a": 1}')) {
    box.write(`c/${name}`, text.replace("{", broken));
    await box.refuses(box.path("c"), {}, /is not valid JSON: at line 1,/);
    box.write(`c/${name}`, text.replace("{", sound));
    assert.equal((await box.sync(box.path("c"))).counts.bookmarks, 1);
  }
});

Deno.test("a large Chromium file of nothing but folders holds no bookmarks", async () => {
  await using box = new Library();
  const folder = (guid, children = []) => ({ guid, type: "folder", children });
  const other = folder("root", links(2000).map(({ id }) => folder(id)));
  await box.refuses(box.write("Bookmarks", { roots: { other } }), {}, /holds no bookmarks/);
});
