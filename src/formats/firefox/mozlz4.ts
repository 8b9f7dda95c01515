import { assertWithinSize, damaged, type InputFile } from "../files/input_file.ts";

const SIZE_OFFSET = 8;
const HEADER_BYTES = 12;
const SHORTEST_MATCH = 4;
const LENGTH_CONTINUES = 15;

/**
 * Unpacks Mozilla's `jsonlz4`: a signature, the unpacked size, then one bare LZ4 block. The LZ4
 * packages in pure JavaScript check no bounds, and would return a damaged block as if it were whole.
 */
export function unpackMozLz4({ origin, bytes }: InputFile): Uint8Array {
  const broken = (): Error => damaged(origin, "its compressed data does not unpack");
  if (bytes.length < HEADER_BYTES) throw broken();
  const size = new DataView(bytes.buffer, bytes.byteOffset).getUint32(SIZE_OFFSET, true);
  assertWithinSize(origin, size);
  const output = new Uint8Array(size);
  let read = HEADER_BYTES, written = 0;

  function nextByte(): number {
    if (read >= bytes.length) throw broken();
    return bytes[read++]!;
  }

  function lengthFrom(nibble: number): number {
    let length = nibble;
    for (let more = nibble === LENGTH_CONTINUES ? 255 : 0; more === 255;) {
      length += more = nextByte();
    }
    return length;
  }

  while (read < bytes.length) {
    const token = nextByte();
    const literals = lengthFrom(token >> 4);
    if (read + literals > bytes.length || written + literals > size) throw broken();
    output.set(bytes.subarray(read, read += literals), written);
    written += literals;
    if (read === bytes.length) break;

    const distance = nextByte() | nextByte() << 8;
    const end = written + lengthFrom(token & 0xf) + SHORTEST_MATCH;
    if (distance === 0 || distance > written || end > size) throw broken();
    // Byte by byte, since a match may overlap what it writes.
    for (; written < end; written++) output[written] = output[written - distance]!;
  }
  if (written !== size) throw broken();
  return output;
}
