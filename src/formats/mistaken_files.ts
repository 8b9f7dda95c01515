// Files that people take for a bookmark export, each with the step that makes it one.
import { type InputFile, startsWith } from "./files/input_file.ts";

const SPREADSHEET = "is a spreadsheet that is not read. " +
  "Save it as .xlsx without a password, or as CSV in UTF-8, and sync that file.";
const ARCHIVE = "is compressed, and not as a ZIP. Unpack it, and sync the file inside.";
const DOCUMENT =
  "is a word processor's document. Save it as plain text (.txt), and sync that file.";
const HEADLESS_TABLE = "has no header row that names a url column. " +
  "Give it a first row such as title,url,tags.";

const BY_SIGNATURE = {
  "\x1f\x8b": ARCHIVE,
  "7z\xbc\xaf": ARCHIVE,
  "Rar!\x1a": ARCHIVE,
  "\xfd7zXZ": ARCHIVE,
  "{\\rtf": DOCUMENT,
};

const BY_NAME: [RegExp, string][] = [
  [/\.(?:xls[xmb]?|ods|numbers)$/i, SPREADSHEET],
  [/\.(?:docx|odt|pages)$/i, DOCUMENT],
  [/\.[ct]sv$/i, HEADLESS_TABLE],
];

/** What an unread file seems to be and what to do about it, as a sentence. It quotes no content. */
export function describeMistakenFile({ origin, name, bytes }: InputFile): string | undefined {
  const known = Object.entries(BY_SIGNATURE).find(([start]) => startsWith(bytes, start)) ??
    BY_NAME.find(([pattern]) => pattern.test(name));
  return known && `${origin} ${known[1]}`;
}
