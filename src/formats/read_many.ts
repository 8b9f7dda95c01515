// Many files as one tree: the members of a ZIP, or the files of a folder.
import { posix } from "node:path";
import { UserError } from "../base/errors.ts";
import { readContent, WHAT_IS_READ } from "./detect.ts";
import type { InputFile } from "./files/input_file.ts";
import type { ZipMember } from "./files/zip.ts";
import { joinTrees, type Part } from "./tree/merge.ts";
import type { BookmarkTree } from "./tree/tree.ts";

type Member = Pick<ZipMember, "path" | "read">;

const OMNIVORE_LIST = /(?:^|\/)metadata_\d+_to_\d+\.json$/;
const OMNIVORE_PAGE = /(?:^|\/)(?:content|highlights)\/[^/]+$/;
const TAKEOUT = /(?:^|\/)(?:Takeout\/|archive_browser\.html$)/;
const POCKET_HIGHLIGHTS = /(?:^|\/)(?:annotations|collections)(?:\/[^/]+)?\.json$/;

/** Reads every bookmark file among the members. The others are skipped, each with its reason. */
export async function readMembers(
  members: Member[],
  { origin, columns }: Pick<InputFile, "origin" | "columns">,
  kind: "zip" | "folder",
): Promise<BookmarkTree> {
  const hasOmnivoreList = members.some(({ path }) => OMNIVORE_LIST.test(path));
  const isPage = ({ path }: Member): boolean => hasOmnivoreList && OMNIVORE_PAGE.test(path);
  const pages = new Map(members.filter(isPage).map((member) => [member.path, member]));
  const isTakeout = members.some(({ path }) => TAKEOUT.test(path));
  const parts: Part[] = [];
  // By name, so that the order in which they were packed changes nothing.
  for (const { path, read } of members.toSorted((a, b) => a.path < b.path ? -1 : 1)) {
    if (isPage({ path, read })) continue;
    const beside = (relative: string): Uint8Array | undefined => {
      const page = pages.get(posix.join(posix.dirname(path), relative));
      // Each is handed out once, so that many records cannot multiply one large page.
      if (page) pages.delete(page.path);
      return page?.read();
    };
    const name = posix.basename(path);
    const file = { origin: path, name, bytes: read(), columns, isOneOfMany: true, beside };
    try {
      const tree = await readContent(file);
      const isSaved = isTakeout && isSavedList(tree);
      const folder = isSaved ? [posix.parse(path).name] : folderOf(path, tree, kind);
      parts.push({ name: path, tree, folder });
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      parts.push({ name: path, reason: reasonOf(error, path) });
    }
  }
  const unclaimed = pages.keys()
    .map((name) => ({ name, reason: "It holds highlights, or a page that no bookmark names." }));
  return joinTrees([...withoutOtherLinks(parts, isTakeout), ...unclaimed], origin, kind);
}

/** An export has folders of its own. A file that is one bookmark is filed where it lies. */
function folderOf(path: string, { format }: BookmarkTree, kind: "zip" | "folder"): string[] {
  const folders = path.split("/").slice(0, -1);
  if (format === "shortcut" || format === "clipped-note") return folders;
  const isNote = format === "markdown" || format === "url-list";
  return isNote && kind === "folder" ? [...folders, posix.parse(path).name] : [];
}

/** Takeout translates the header of a saved list, all but the URL in its third column. */
function isSavedList({ format, columns, freeFormPath }: BookmarkTree): boolean {
  const isPlainlyLinks = !freeFormPath && columns?.ignored.length === 0;
  return format === "csv" &&
    (/^(?:item_content_)?url$/i.test(columns?.all[2] ?? "") || isPlainlyLinks);
}

/** Exports come with files that hold links, and no bookmarks. Such a file can be synced alone. */
function withoutOtherLinks(parts: Part[], isTakeout: boolean): Part[] {
  const isPocket = parts.some(({ tree }) => tree?.format.endsWith("-csv"));
  const hasOthers = parts.some(({ tree }) => tree?.items.length && !tree.isWebPage);

  function holdsOtherLinks(name: string, tree: BookmarkTree): boolean {
    // Of all that Google exports, only Chrome's HTML and the CSV of saved lists are bookmarks.
    if (isTakeout) return tree.format !== "netscape-html" && !isSavedList(tree);
    return (!!tree.isWebPage && hasOthers) || (isPocket && POCKET_HIGHLIGHTS.test(name));
  }

  const reason = "It has links, but seems to be no list of bookmarks. If it is, sync it alone.";
  return parts.map((part) =>
    part.tree && holdsOtherLinks(part.name, part.tree) ? { name: part.name, reason } : part
  );
}

/** The error's message, less what the record's position says and what would be repeated. */
function reasonOf({ message }: UserError, path: string): string {
  const reason = message.replace(` ${WHAT_IS_READ}`, "");
  return reason.startsWith(`${path} `) ? `It${reason.slice(path.length)}` : reason;
}
