import { UserError } from "../../base/errors.ts";
import { startsWith } from "./input_file.ts";
import { assertWithinLimits } from "./limits.ts";
import { damagedZip, readZipEntries, type ZipEntry } from "./zip_entries.ts";

export interface ZipMember {
  /** Relative, with `/` between names, and without `..`. */
  path: string;
  size: number;
  /** Inflates the member, and checks its size and checksum. */
  read(): Uint8Array;
}

const STORED = 0, DEFLATED = 8;
const ESCAPING_NAME = /^\/|^[a-z]:\/|(^|\/)\.\.(\/|$)|\0/i;
const CLUTTER = /(^|\/)(__MACOSX\/|\.)/;

export function isZip(bytes: Uint8Array): boolean {
  return startsWith(bytes, "PK\x03\x04") || startsWith(bytes, "PK\x05\x06");
}

/** An Excel workbook is a ZIP too. */
export function isWorkbook(members: ZipMember[]): boolean {
  return members.some(({ path }) => path === "xl/workbook.xml");
}

/**
 * The files of a ZIP archive, without `__MACOSX` and dotfiles. An unsafe or oversized archive is
 * refused before anything is inflated.
 */
export function readZip(bytes: Uint8Array, origin: string): ZipMember[] {
  const members = new Map<string, ZipMember>();
  for (const entry of readZipEntries(bytes, origin)) {
    const refuse = (fault: string): never => {
      throw new UserError(
        `${origin} was refused: its member "${entry.name}" ${fault}. ` +
          "Export it again, or zip the plain files without a password.",
      );
    };
    // Some Windows tools write backslashes.
    const name = entry.name.replaceAll("\\", "/");
    if (ESCAPING_NAME.test(name)) refuse("has a path that leaves the archive");
    if (entry.special) refuse("is a link or a special file");
    const path = name.split("/").filter((part) => part !== "" && part !== ".").join("/");
    if (name.endsWith("/") || CLUTTER.test(path)) continue;
    if (entry.encrypted) refuse("is encrypted");
    if (members.has(path.normalize())) refuse("is there twice");
    const read = (): Uint8Array =>
      [STORED, DEFLATED].includes(entry.method)
        ? extract(entry, origin)
        : refuse(`uses compression method ${entry.method}, and only deflate is read`);
    members.set(path.normalize(), { path, size: entry.size, read });
  }
  assertWithinLimits([...members.values()], origin);
  return [...members.values()];
}

function extract(entry: ZipEntry, origin: string): Uint8Array {
  const content = entry.method === STORED ? entry.data : inflate(entry.data, entry.size);
  if (content?.length !== entry.size) {
    throw damagedZip(origin, `"${entry.name}" does not unpack to its stated size`);
  }
  if (process.getBuiltinModule("node:zlib").crc32(content) !== entry.checksum) {
    throw damagedZip(origin, `"${entry.name}" fails its checksum`);
  }
  return content;
}

/** Gives `undefined` for a broken stream, and as soon as the output would pass `size`. */
function inflate(data: Uint8Array, size: number): Uint8Array | undefined {
  // One chunk that holds it all, so that no second copy is made to join them.
  const limits = { maxOutputLength: size + 1, chunkSize: size + 64 };
  try {
    const output = process.getBuiltinModule("node:zlib").inflateRawSync(data, limits);
    // A plain view, since a Buffer's `slice` does not copy.
    return new Uint8Array(output.buffer, output.byteOffset, output.length);
  } catch {
    return undefined;
  }
}
