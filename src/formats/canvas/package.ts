import { UserError } from "../../base/errors.ts";
import { compareText } from "../../base/text/strings.ts";
import { looksLikeSection, parseDocument } from "./document.ts";
import { isLayoutPath } from "./paths.ts";

/** A section file or the layout, byte for byte. */
export interface PackageFile {
  /** From the package's root, with `/` between names. */
  path: string;
  bytes: Uint8Array;
  /** How a message names it. */
  origin: string;
}

export interface CanvasPackage {
  kind: "directory" | "zip" | "section";
  /** One card, bare or zipped. It can never be a complete mirror. */
  singleCard: boolean;
  files: PackageFile[];
  warnings: string[];
}

/** Makes a package of the files whose names and places fit, less those that prove unrelated. */
export function assemblePackage(
  kind: CanvasPackage["kind"],
  candidates: PackageFile[],
  origin: string,
): CanvasPackage {
  assertOneLayout(candidates.map(({ path }) => path), origin);
  const files: PackageFile[] = [];
  const warnings: string[] = [];
  for (const file of candidates.toSorted((a, b) => compareText(a.path, b.path))) {
    if (isLayoutPath(file.path) || looksLikeSection(file.bytes)) files.push(file);
    else if (/\.json$/i.test(file.path)) {
      // A card that is half written must fail the import, not pass for an unrelated file.
      parseDocument(file.bytes, file.origin);
      warnings.push(`${file.origin} was ignored: it is no Bookmark Canvas card.`);
    }
  }
  return { kind, singleCard: false, files, warnings };
}

export function assertOneLayout(paths: string[], origin: string): void {
  const layouts = paths.filter(isLayoutPath);
  if (layouts.length > 1) {
    throw new UserError(
      `${origin} has several layouts (${layouts.join(", ")}). Keep the current .canvas file only.`,
    );
  }
}

export function looseCardError(card: string): UserError {
  return new UserError(
    `${card} is a card outside the Permanent and Temporary folders. ` +
      "Move it into one of them, or sync that file on its own.",
  );
}
