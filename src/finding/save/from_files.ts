/** Answers `save --from`: takes in the pages that the user has as files. */
import { join } from "node:path";
import { messageOf, UserError } from "../../base/errors.ts";
import { listDirectory, statOf } from "../../base/storage/files.ts";
import { groupDigits, plural } from "../../base/text/strings.ts";
import { urlKey } from "../../base/url.ts";
import { saveSupplied, type SuppliedText } from "../../pages/supplied.ts";
import type { Context } from "../../settings/context.ts";
import { PAGE_FILE, readPageFile } from "./page_file.ts";

const FILES_PER_WRITE = 32;

export interface SuppliedReport {
  files: number;
  saved: number;
  /** Files whose text was already saved for their URL. */
  unchanged: number;
  /** Files that gave no page. */
  skipped: number;
  problems: { path: string; reason: string }[];
  /** Of files that were saved, but whose letters may be wrong, or whose page no bookmark has. */
  warnings?: string[];
}

/** `bookmarked` holds the library's URLs, if there is a library. */
export async function saveFromFiles(
  context: Context,
  paths: string[],
  bookmarked?: string[],
): Promise<SuppliedReport> {
  const files = [...new Set(paths.flatMap(filesAt))];
  const report = { files: files.length, saved: 0, unchanged: 0, skipped: 0 };
  const problems: SuppliedReport["problems"] = [], warnings: string[] = [], urls: string[] = [];
  for (let at = 0; at < files.length; at += FILES_PER_WRITE) {
    context.signal.throwIfAborted();
    context.progress(`Read ${groupDigits(at)} of ${plural(files.length, "file")}`);
    const batch = files.slice(at, at + FILES_PER_WRITE);
    const reads = await Promise.allSettled(batch.map((path) => readPageFile(context, path)));
    const texts = reads.flatMap((read, at): SuppliedText[] => {
      if (read.status === "rejected") {
        problems.push({ path: batch[at]!, reason: messageOf(read.reason) });
        return [];
      }
      const { doubt, ...text } = read.value;
      if (doubt) warnings.push(`${batch[at]} ${doubt}`);
      return [text];
    });
    const { saved, unchanged } = saveSupplied(context, texts);
    report.saved += saved;
    report.unchanged += unchanged;
    urls.push(...texts.map(({ url }) => url));
  }
  if (bookmarked) warnings.push(...noteUnbookmarked(urls, bookmarked));
  return { ...report, skipped: problems.length, problems, ...warnings.length > 0 && { warnings } };
}

/** Someone who has bookmarks searches only their pages, and would look for the others in vain. */
function noteUnbookmarked(urls: string[], bookmarked: string[]): string[] {
  const others = [...new Set(urls.map(urlKey)).difference(new Set(bookmarked.map(urlKey)))];
  if (others.length === 0) return [];
  return [
    `No bookmark has the URL of ${plural(others.length, "page")}, such as ${others[0]}. ` +
    "`find` and `passages` leave such pages out, and `search-archive` finds them.",
  ];
}

function filesAt(path: string): string[] {
  const info = statOf(path);
  if (!info) throw new UserError(`${path} does not exist. Check the path.`);
  const files = info.isDirectory ? filesBelow(path) : [path];
  if (files.length > 0) return files;
  throw new UserError(`${path} holds no Markdown, HTML or MHTML file.`);
}

/** A browser puts a page's frames and pictures in a folder beside it, named after the page. */
function filesBelow(folder: string): string[] {
  const entries = listDirectory(folder).filter(({ name }) => !name.startsWith("."));
  const pages = new Set(entries.flatMap(({ name }) => /^(.+)\.html?$/i.exec(name)?.[1] ?? []));
  return entries.flatMap(({ name, isDirectory }) => {
    if (!isDirectory) return PAGE_FILE.test(name) ? [join(folder, name)] : [];
    const isOfPage = pages.has(/^(.+)[_.-]\p{L}+$/u.exec(name)?.[1] ?? "");
    return isOfPage ? [] : filesBelow(join(folder, name));
  });
}
