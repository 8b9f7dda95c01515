import { relative, sep } from "node:path";
import { createTarPacker, type TarHeader } from "modern-tar";
import { UserError } from "../../base/errors.ts";
import { unlessMissing, writeAll } from "../../base/storage/files.ts";
import { formatJson } from "../../base/storage/json.ts";
import { DATA_PREFIX } from "./archive.ts";

const CHUNK_BYTES = 1024 * 1024;

/** Streams entries into a new gzipped tar file. */
export class Packer implements AsyncDisposable {
  files = 0;
  bytes = 0;
  readonly #tar = createTarPacker();
  readonly #output: Deno.FsFile;
  readonly #written: Promise<void>;
  /** Versions of a source share their unchanged files by hard links, and so does the archive. */
  readonly #nameByInode = new Map<string, string>();

  /** `data` is the folder that the names of entries start from. */
  constructor(path: string, readonly data: string) {
    this.#output = Deno.openSync(path, { write: true, createNew: true, mode: 0o600 });
    this.#written = this.#tar.readable.pipeThrough(new CompressionStream("gzip"))
      .pipeTo(new WritableStream({ write: (chunk) => writeAll(this.#output, chunk) }));
    // A failure to write also fails the entry that is being added, and is reported from there.
    this.#written.catch(() => {});
  }

  addJson(name: string, value: object): Promise<void> {
    const bytes = new TextEncoder().encode(formatJson(value));
    return this.#add({ name, size: bytes.length, mode: 0o600 }, [bytes]);
  }

  addFolder(path: string): Promise<void> {
    return this.#add({ name: `${this.#nameOf(path)}/`, type: "directory", size: 0, mode: 0o700 });
  }

  /** Adds a file as it is now, unless it has just been removed. `copy` is read in its place. */
  async addFile(path: string, copy = path): Promise<void> {
    using file = unlessMissing(() => Deno.openSync(copy));
    if (!file) return;
    const { size, mtime, dev, ino, nlink } = file.statSync();
    const header = { name: this.#nameOf(path), mode: 0o600, mtime: mtime ?? undefined };
    const linkname = ino && nlink! > 1
      ? this.#nameByInode.getOrInsert(`${dev} ${ino}`, header.name)
      : header.name;
    this.files++;
    if (linkname !== header.name) {
      return await this.#add({ ...header, type: "link", linkname, size: 0 });
    }
    this.bytes += size;
    await this.#add({ ...header, size }, chunksOf(file, size, path));
  }

  /** Ends the archive, and flushes it to the disk. */
  async finish(): Promise<void> {
    this.#tar.controller.finalize();
    await this.#written;
    this.#output.syncDataSync();
  }

  async [Symbol.asyncDispose](): Promise<void> {
    using _output = this.#output;
    this.#tar.controller.error(new Error("The backup was given up."));
    await this.#written.catch(() => {});
  }

  #nameOf(path: string): string {
    return DATA_PREFIX + relative(this.data, path).replaceAll(sep, "/");
  }

  async #add(header: TarHeader, chunks: Iterable<Uint8Array> = []): Promise<void> {
    const body = this.#tar.controller.add(header).getWriter();
    for (const chunk of chunks) await body.write(chunk);
    await body.close();
  }
}

/** The first `size` bytes of a file, which may grow meanwhile. */
function* chunksOf(file: Deno.FsFile, size: number, path: string): Generator<Uint8Array> {
  for (let left = size; left > 0;) {
    const chunk = new Uint8Array(Math.min(left, CHUNK_BYTES));
    const count = file.readSync(chunk);
    if (!count) throw new UserError(`${path} was shortened while it was read. Back up again.`);
    left -= count;
    yield chunk.subarray(0, count);
  }
}
