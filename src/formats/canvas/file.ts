import { basename, posix } from "node:path";
import { UserError } from "../../base/errors.ts";
import { isRecord } from "../../base/storage/json.ts";
import { isZip, readZip, type ZipMember } from "../files/zip.ts";
import { looksLikeSection, parseDocument, SECTION_FORMAT, textOf } from "./document.ts";
import {
  assemblePackage,
  type CanvasPackage,
  looseCardError,
  type PackageFile,
} from "./package.ts";
import { areNotes, hasSectionName, isLayoutPath, isSectionFolder } from "./paths.ts";

/**
 * Reads a zipped package, or one card, bare or zipped. Gives `undefined` for any other file, the
 * extension's exports without IDs among them.
 */
export function readCanvasFile(bytes: Uint8Array, path: string): CanvasPackage | undefined {
  if (isZip(bytes)) return readArchive(readZip(bytes, path), path);
  return looksLikeSection(bytes) ? readCard("section", { path, bytes, origin: path }) : undefined;
}

function readArchive(members: ZipMember[], origin: string): CanvasPackage | undefined {
  const layoutRoots = members.filter(({ path }) => isLayoutPath(path))
    .map(({ path }) => path.slice(0, path.lastIndexOf("/") + 1));
  const candidates = members.filter(({ path }) => isLayoutPath(path) || hasSectionName(path))
    .map(({ path, read }) => ({ path, bytes: read(), origin: `${path} in ${origin}` }));
  const isNotes = areNotes(members.map(({ path }) => path)) &&
    !candidates.some(({ bytes }) => looksLikeSection(bytes));
  if (isNotes) return undefined;
  const byRoot = Map.groupBy(candidates, ({ path }) => rootOf(path, layoutRoots));
  const looseCards = byRoot.get(undefined)?.filter(({ bytes }) => looksLikeSection(bytes)) ?? [];
  const packages = [...byRoot].flatMap(([root, files]) => {
    if (root === undefined) return [];
    const inside = files.map((file) => ({ ...file, path: file.path.slice(root.length) }));
    return { root, canvas: assemblePackage("zip", inside, origin) };
  }).filter(({ canvas }) => canvas.files.length > 0);

  if (packages.length > 1) {
    const roots = packages.map(({ root }) => root || "./").join(", ");
    throw new UserError(`${origin} holds several packages (${roots}). Zip and sync each alone.`);
  }
  const [card] = looseCards;
  if (!card) return packages[0]?.canvas;
  if (packages.length > 0 || looseCards.length > 1) throw looseCardError(card.origin);
  return readCard("zip", card);
}

/** The folder of the package that a member belongs to, whatever folders are wrapped around it. */
function rootOf(path: string, layoutRoots: string[]): string | undefined {
  const folders = path.split("/").slice(0, -1).map((name) => `${name}/`);
  if (isLayoutPath(path)) return folders.join("");
  const possible = folders.flatMap((folder, depth) =>
    isSectionFolder(folder.slice(0, -1)) ? [folders.slice(0, depth).join("")] : []
  );
  // A wrapper may itself be named "Permanent", so a layout's folder decides where there is one.
  const layoutRoot = layoutRoots.find((root) => path.startsWith(root));
  return layoutRoot === undefined ? possible.at(-1) : possible.find((root) => root === layoutRoot);
}

/** Puts a lone card where an export would have it, so that its snapshot is a package too. */
function readCard(kind: "section" | "zip", card: PackageFile): CanvasPackage | undefined {
  const fields = parseDocument(card.bytes, card.origin);
  if (!isRecord(fields) || fields.format !== SECTION_FORMAT) return undefined;
  if (fields.sectionType === "temporary" && textOf(fields.id) === undefined) return undefined;
  const slot = /^[A-Z]{1,4}$/.exec(textOf(fields.slot) ?? "")?.[0] ?? "A";
  const folder = fields.tempKind === "special" ? "Special temporary" : "General Chain";
  const stem = posix.parse(basename(card.path).replace(/^\.+/, "")).name.replaceAll("\\", "_");
  const path = fields.sectionType === "permanent"
    ? `Permanent/${slot}-PermanentBookmarks.json`
    : `Temporary/${folder}/${stem}.json`;
  return { kind, singleCard: true, files: [{ ...card, path }], warnings: [] };
}
