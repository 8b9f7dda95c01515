// The central directory of a ZIP archive (PKWARE's APPNOTE, section 4.3). Readers such as fflate
// hide the flags, file modes and checksums that tell whether an archive is safe and whole.
import { UserError } from "../../base/errors.ts";
import { assertFileCount } from "./limits.ts";

export interface ZipEntry {
  name: string;
  method: number;
  encrypted: boolean;
  /** Neither a file nor a folder: a link, a device or a pipe. */
  special: boolean;
  checksum: number;
  /** Uncompressed, as the archive states it. */
  size: number;
  data: Uint8Array;
}

const SIGNATURES = { local: 0x04034b50, entry: 0x02014b50, end: 0x06054b50, locator: 0x07064b50 };
const EXTRA_FIELDS = { zip64: 0x0001, unicodeName: 0x7075 };
/** In a 32-bit field: the real value is in the ZIP64 extra field. */
const OVERFLOW = 0xffffffff;
const END_LENGTH = 22, LOCATOR_LENGTH = 20, LONGEST_COMMENT = 0xffff;
/** The top four bits of a Unix mode: not recorded, a folder, a regular file. */
const PLAIN_FILE_TYPES = [0, 4, 8];
/** Each file may bring a folder entry and a `__MACOSX` twin with a folder of its own. */
const ENTRIES_PER_FILE = 4;

export function damagedZip(origin: string, fault: string): UserError {
  return new UserError(`${origin} is a damaged ZIP: ${fault}. Download or export it again.`);
}

export function readZipEntries(bytes: Uint8Array, origin: string): ZipEntry[] {
  const archive = new Bytes(bytes, origin);
  const { count, start, length } = locateDirectory(archive);
  assertFileCount(count / ENTRIES_PER_FILE, origin);
  const entries: ZipEntry[] = [];
  for (let at = start; at < start + length;) {
    archive.require(entries.length < count);
    entries.push(readEntry(archive, at));
    at += 46 + archive.uint16(at + 28) + archive.uint16(at + 30) + archive.uint16(at + 32);
  }
  archive.require(entries.length === count);
  return entries;
}

function locateDirectory(archive: Bytes): { count: number; length: number; start: number } {
  const last = archive.length - END_LENGTH;
  for (let end = last; end >= Math.max(0, last - LONGEST_COMMENT); end--) {
    if (archive.uint32(end) !== SIGNATURES.end) continue;
    const locator = end - LOCATOR_LENGTH;
    if (locator < 0 || archive.uint32(locator) !== SIGNATURES.locator) {
      return {
        count: archive.uint16(end + 10),
        length: archive.uint32(end + 12),
        start: archive.uint32(end + 16),
      };
    }
    const zip64End = archive.uint64(locator + 8);
    return {
      count: archive.uint64(zip64End + 32),
      length: archive.uint64(zip64End + 40),
      start: archive.uint64(zip64End + 48),
    };
  }
  throw damagedZip(archive.origin, "it ends early, so it may be half downloaded");
}

function readEntry(archive: Bytes, at: number): ZipEntry {
  archive.require(archive.uint32(at) === SIGNATURES.entry);
  const nameLength = archive.uint16(at + 28);
  const extras = extraFields(archive.slice(at + 46 + nameLength, archive.uint16(at + 30)));
  let widened = 0;
  const widen = (value: number): number =>
    value === OVERFLOW ? extras.get(EXTRA_FIELDS.zip64)?.uint64(8 * widened++) ?? value : value;
  const size = widen(archive.uint32(at + 24));
  const packedSize = widen(archive.uint32(at + 20));
  const local = widen(archive.uint32(at + 42));
  archive.require(archive.uint32(local) === SIGNATURES.local);
  // No checksum covers a name, and a damaged one would pass a card off as an unrelated file.
  const name = decodeName(archive.slice(at + 46, nameLength).bytes);
  archive.require(name === decodeName(archive.slice(local + 30, archive.uint16(local + 26)).bytes));
  const dataStart = local + 30 + archive.uint16(local + 26) + archive.uint16(local + 28);
  const unicodeName = extras.get(EXTRA_FIELDS.unicodeName)?.bytes.subarray(5);
  return {
    name: unicodeName ? decodeName(unicodeName) : name,
    method: archive.uint16(at + 10),
    encrypted: (archive.uint16(at + 8) & 1) === 1,
    special: !PLAIN_FILE_TYPES.includes(archive.uint32(at + 38) >>> 28),
    checksum: archive.uint32(at + 16),
    size,
    data: archive.slice(dataStart, packedSize).bytes,
  };
}

function extraFields(block: Bytes): Map<number, Bytes> {
  const fields = new Map<number, Bytes>();
  for (let at = 0; at + 4 <= block.length; at += 4 + block.uint16(at + 2)) {
    fields.set(block.uint16(at), block.slice(at + 4, block.uint16(at + 2)));
  }
  return fields;
}

/** Many tools write UTF-8 without saying so. Explorer on Chinese Windows writes GBK. */
function decodeName(bytes: Uint8Array): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("gb18030").decode(bytes);
  }
}

/** Little-endian reads, for which an offset past the end means a damaged archive. */
class Bytes {
  readonly length: number;

  constructor(readonly bytes: Uint8Array, readonly origin: string) {
    this.length = bytes.length;
  }

  slice(at: number, length: number): Bytes {
    this.require(at + length <= this.length);
    return new Bytes(this.bytes.subarray(at, at + length), this.origin);
  }

  uint16(at: number): number {
    this.require(at + 2 <= this.length);
    return this.bytes[at]! | this.bytes[at + 1]! << 8;
  }

  uint32(at: number): number {
    return this.uint16(at) + this.uint16(at + 2) * 2 ** 16;
  }

  uint64(at: number): number {
    return this.uint32(at) + this.uint32(at + 4) * 2 ** 32;
  }

  require(sound: boolean): void {
    if (!sound) throw damagedZip(this.origin, "its list of files does not match its content");
  }
}
