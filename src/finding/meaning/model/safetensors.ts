import * as z from "zod";

const headerSchema = z.object({ __metadata__: z.unknown().optional() }).catchall(z.object({
  dtype: z.string(),
  shape: z.array(z.int().min(0)),
  data_offsets: z.tuple([z.int().min(0), z.int().min(0)]),
}));

export interface Weights {
  shape: number[];
  values: Float32Array;
}

/**
 * A file of weights, read a piece at a time. Four fifths of a multilingual model are its table of
 * tokens, of which a text needs a few rows, so the file is never held in memory.
 */
export class Safetensors {
  readonly #file: Deno.FsFile;
  readonly #header: z.output<typeof headerSchema>;
  readonly #dataStart: number;

  constructor(path: string) {
    this.#file = Deno.openSync(path);
    const length = Number(new BigUint64Array(this.#bytes(0, 8))[0]);
    this.#header = headerSchema.parse(JSON.parse(new TextDecoder().decode(this.#bytes(8, length))));
    this.#dataStart = 8 + length;
  }

  whole(name: string): Weights {
    const { shape, start, end } = this.#locate(name);
    return { shape, values: new Float32Array(this.#bytes(start, end - start)) };
  }

  row(name: string, row: number): Float32Array {
    const { shape, start } = this.#locate(name);
    if (!(row < shape[0]!)) throw new Error(`${name} has no row ${row}`);
    const length = shape[1]! * Float32Array.BYTES_PER_ELEMENT;
    return new Float32Array(this.#bytes(start + row * length, length));
  }

  #locate(name: string): { shape: number[]; start: number; end: number } {
    const entry = this.#header[name];
    if (entry?.dtype !== "F32") throw new Error(`model.safetensors has no 32-bit ${name}`);
    const [start, end] = entry.data_offsets;
    return { shape: entry.shape, start: this.#dataStart + start, end: this.#dataStart + end };
  }

  #bytes(start: number, length: number): ArrayBuffer {
    if (start + length > this.#file.statSync().size) throw new Error("model.safetensors is cut");
    const bytes = new Uint8Array(length);
    this.#file.seekSync(start, Deno.SeekMode.Start);
    for (let filled = 0; filled < length;) {
      const read = this.#file.readSync(bytes.subarray(filled));
      if (read === null) throw new Error("model.safetensors is cut");
      filled += read;
    }
    return bytes.buffer;
  }
}
