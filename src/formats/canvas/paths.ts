/** The top folders that hold section files: in English, in Chinese, and as older releases wrote. */
const SECTION_FOLDERS = new Set([
  ...["Permanent", "Permanent Sections", "Permanent Bookmarks", "永久栏目", "永久书签"],
  ...["Temporary", "Temporary Sections", "临时栏目"],
]);

export function isSectionFolder(name: string): boolean {
  return SECTION_FOLDERS.has(name);
}

export function isLayoutPath(path: string): boolean {
  return /\.canvas$/i.test(path);
}

/**
 * Whether the files are someone's notes, among which a `.canvas` file is only a drawing. Besides
 * its cards, a package holds one guide, which people copy under the names that agents look for.
 */
export function areNotes(paths: string[]): boolean {
  const isNote = (path: string): boolean =>
    /\.(?:md|url|webloc)$/i.test(path) && !/(?:^|\/)(?:AGENTS|CLAUDE|README)\.md$/i.test(path) &&
    !path.split("/").some(isSectionFolder);
  return paths.filter(isNote).length > 1;
}

/** Whether a file of this name could hold a section. Older releases kept the JSON in `.md` files. */
export function hasSectionName(path: string): boolean {
  return /\.(json|md)$/i.test(path) && !path.endsWith("bookmark-canvas.style-data.json");
}

/** Whether a node's `file` means a card, and not an image or a note pinned to the canvas. */
export function namesSectionFile(reference: string): boolean {
  return hasSectionName(reference) && reference.split(/[\\/]/).some(isSectionFolder);
}

/**
 * Finds the package file that a node's `file` or a copy's `inheritFrom` means. A reference starts
 * with free text, the way from the user's vault, so it is matched by its end and never opened.
 */
export function referenceResolver(
  paths: Iterable<string>,
): (reference: string) => string | undefined {
  // macOS may hand back a file's name in another Unicode form than it was written in.
  const known = new Map([...paths].map((path) => [path.normalize(), path]));
  const deepest = Math.max(1, ...known.keys().map((path) => path.split("/").length));
  return (reference) => {
    const names = reference.normalize().split(/[\\/]/).slice(-deepest);
    return names.map((_name, from) => known.get(names.slice(from).join("/"))).find(Boolean);
  };
}
