import { strToU8, zipSync } from "fflate";
import { randomHex } from "../../base/hash.ts";
import { sliceCharacters } from "../../base/text/strings.ts";
import type { Losses } from "../tree/losses.ts";
import { fromTimestamp } from "../tree/time.ts";
import type { Collection, Item } from "../tree/tree.ts";
import { type JsonObject, SECTION_FORMAT } from "./document.ts";

const CARD_FOLDER = "Temporary/Special temporary";
const CARD_LABEL = "Import";
const CARD = { width: 500, height: 400 }, GAP = 100, CARDS_IN_A_ROW = 4;
/** Even at four bytes each, these keep a file's name within the extension's 120 bytes. */
const TITLE_CHARACTERS_IN_NAME = 26;
/** Every tag and note of the extension has a colour. */
const PLAIN_TAG_COLOUR = "gray", PLAIN_NOTE_COLOUR = "orange";

/**
 * Writes a Bookmark Canvas package with a temporary card for each collection. It has no permanent
 * card, since that one stands for the browser's own bookmarks.
 */
export function writeCanvas(collections: Collection[], losses: Losses, now: Date): Uint8Array {
  const day = now.toISOString().slice(0, 10).replaceAll("-", "");
  const root = `bookmark-canvas-export-${day}`;
  // Counting on from a random start keeps the IDs distinct, here and from those of other exports.
  let serial = parseInt(randomHex(9), 16);
  const nextId = (): string => `tempId_${day}_hash_${(serial++).toString(36).padStart(7, "0")}`;

  function record(item: Item, sectionId: string): JsonObject {
    const { title, url = "", note, tags, children, addedAt } = item;
    const isDateSound = addedAt === undefined || fromTimestamp(addedAt) === addedAt;
    if (!isDateSound) losses.add("dateOutOfRange", item);
    return {
      id: nextId(),
      sectionId,
      title,
      url,
      type: children ? "folder" : "bookmark",
      ...note && { note, noteColor: PLAIN_NOTE_COLOUR },
      tags: tags?.map(({ text, color = PLAIN_TAG_COLOUR }) => ({ color, text })),
      dateAdded: isDateSound ? addedAt : undefined,
      children: children?.map((child) => record(child, sectionId)) ?? [],
    };
  }

  const files: Record<string, Uint8Array> = {};
  const nodes = collections.map(({ title, description = "", items }, at) => {
    // Sync lists cards by ID, so the numbers are padded to keep their order.
    const number = String(at + 1).padStart(String(collections.length).length, "0");
    const id = `temp-section-${CARD_LABEL}-${number}`;
    const file = `${root}/${CARD_FOLDER}/${CARD_LABEL} ${asFileName(title)}_${number}.json`;
    files[file] = strToU8(JSON.stringify({
      format: SECTION_FORMAT,
      schemaVersion: 2,
      sectionType: "temporary",
      id,
      label: CARD_LABEL,
      title,
      tempKind: "special",
      source: "file-import",
      descriptionMd: description,
      items: items.map((item) => record(item, id)),
    }));
    const x = at % CARDS_IN_A_ROW * (CARD.width + GAP);
    const y = Math.floor(at / CARDS_IN_A_ROW) * (CARD.height + GAP);
    return { id, type: "file", file, x, y, ...CARD };
  });
  files[`${root}/${root}.canvas`] = strToU8(JSON.stringify({ nodes, edges: [] }));
  // The extension's own archives are not compressed either.
  return zipSync(files, { level: 0 });
}

function asFileName(title: string): string {
  return sliceCharacters(title, 0, TITLE_CHARACTERS_IN_NAME).replace(/[<>:"/\\|?*#\p{Cc}]/gu, "_");
}
