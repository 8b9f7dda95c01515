import { dirname, join } from "node:path";
import { createTarDecoder, type ParsedTarEntry } from "modern-tar";
import { assertKnownFormat, UserError } from "../../base/errors.ts";
import { ensureDirectory, writeAll } from "../../base/storage/files.ts";
import { isRecord } from "../../base/storage/json.ts";
import { clip } from "../../base/text/strings.ts";
import {
  BACKUP_FORMAT,
  BACKUP_FORMAT_VERSION,
  DATA_PREFIX,
  type Ending,
  FIRST_ENTRY,
  type Heading,
  LAST_ENTRY,
} from "./archive.ts";

const MAX_JSON_BYTES = 16 * 1024 * 1024;
/** On Windows a backslash parts folders too, and a colon names a drive or a hidden stream. */
const UNSAFE_CHARACTER = Deno.build.os === "windows" ? /[\\:\0]/ : /\0/;

/**
 * Unpacks a backup into an empty folder, and fails unless all of it is sound. Only plain files and
 * folders are made, so no entry can lead a later one out of that folder.
 */
export async function unpack(
  archive: string,
  folder: string,
  onFile: (count: number) => void,
): Promise<Heading & Ending> {
  let heading: Heading | undefined, ending: Ending | undefined, files = 0;
  const refuse = (fault: string): never => {
    throw new UserError(
      heading
        ? `${archive} is damaged: ${fault}. Nothing was changed. Use another copy of the backup.`
        : `${archive} is no backup. Give the .tar.gz file as \`bookmark-research backup\` wrote it.`,
    );
  };
  const placeOf = (name = ""): string => {
    const names = name.slice(DATA_PREFIX.length).replace(/\/$/, "").split("/");
    const isPlain = name.startsWith(DATA_PREFIX) && !UNSAFE_CHARACTER.test(name) &&
      names.every((part) => !["", ".", ".."].includes(part));
    return isPlain
      ? join(folder, ...names)
      : refuse(`"${clip(name, 200)}" lies outside the data folder`);
  };

  const entries = Deno.openSync(archive).readable.pipeThrough(new DecompressionStream("gzip"))
    .pipeThrough(createTarDecoder({ strict: true }));
  try {
    for await (const entry of entries) {
      const { name, type, linkname } = entry.header;
      if (!heading) {
        const first = name === FIRST_ENTRY && await readJson(entry);
        if (!isRecord(first) || first.format !== BACKUP_FORMAT) return refuse("it has no heading");
        assertKnownFormat(archive, first.format_version, BACKUP_FORMAT_VERSION);
        heading = first as unknown as Heading;
      } else if (name === LAST_ENTRY) ending = await readJson(entry) as Ending;
      else if (type === "directory") ensureDirectory(placeOf(name));
      else if (type === "file" || type === "link") {
        const path = placeOf(name);
        ensureDirectory(dirname(path));
        if (type === "link") linkOrCopy(placeOf(linkname), path);
        else await writeFile(entry, path);
        onFile(++files);
      } else refuse(`"${clip(name, 200)}" is neither a file nor a folder`);
    }
  } catch (error) {
    if (error instanceof UserError || isFaultOfDisk(error)) throw error;
    refuse("it is cut short, or fails its checksum");
  }
  return heading && ending?.files === files
    ? { ...heading, ...ending }
    : refuse("files are missing");
}

/** The system reports a full or read-only disk with a code. The decoders' errors have none. */
function isFaultOfDisk(error: unknown): boolean {
  const isClash = error instanceof Deno.errors.AlreadyExists;
  return !isClash && error instanceof Error && /\(os error \d+\)/.test(error.message);
}

async function readJson({ header, body }: ParsedTarEntry): Promise<unknown> {
  if (header.size <= MAX_JSON_BYTES) return await new Response(body).json();
  await body.cancel();
}

async function writeFile({ header, body }: ParsedTarEntry, path: string): Promise<void> {
  using file = Deno.openSync(path, { write: true, createNew: true, mode: 0o600 });
  for await (const chunk of body) writeAll(file, chunk);
  if (header.mtime) file.utimeSync(header.mtime, header.mtime);
}

function linkOrCopy(existing: string, path: string): void {
  try {
    Deno.linkSync(existing, path);
  } catch {
    // Some file systems have no hard links.
    Deno.copyFileSync(existing, path);
  }
}
