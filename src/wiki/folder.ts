import { join, relative, sep } from "node:path";
import { UserError } from "../base/errors.ts";
import { sha256 } from "../base/hash.ts";
import { say, tool } from "../base/message.ts";
import { unlessMissing, writeAtomically } from "../base/storage/files.ts";
import type { Context } from "../settings/context.ts";
import { loadSettings } from "../settings/settings.ts";
import type { HashedFile } from "./record.ts";

export function wikiDirectory(context: Context): string {
  return context.locations.wikiRoot ?? loadSettings(context).wiki.directory;
}

/** The Wiki's files, by relative name. No name leads out of the folder or through a symlink. */
export class WikiFolder {
  constructor(readonly root: string) {}

  pathOf(name: string): string {
    let path = this.root;
    for (const part of name.split("/")) {
      if (/^\.{0,2}$|[\\:\0]/.test(part)) {
        throw new UserError(
          `The path ${JSON.stringify(name)} leaves the Wiki at ${this.root}. ` +
            "Restore the file that names it from a backup.",
        );
      }
      path = join(path, part);
      if (unlessMissing(() => Deno.lstatSync(path))?.isSymlink) {
        throw new UserError(
          `${path} is a symlink, which the Wiki does not follow. Put what it points to in its place.`,
        );
      }
    }
    return path;
  }

  /** How the Wiki's files refer to a file anywhere, such as a task's saved text. */
  nameOf(path: string): string {
    return relative(this.root, path).split(sep).join("/");
  }

  /** A file's text, without the BOM and CRLF that a Windows checkout or editor may add. */
  read(name: string): string | undefined {
    const path = this.pathOf(name);
    return unlessMissing(() => Deno.readTextFileSync(path))
      ?.replace(/^\ufeff/, "").replaceAll("\r\n", "\n");
  }

  /** The text of a file that must not have changed since it was written. */
  readIntact(file: HashedFile): string {
    const text = this.read(file.path);
    if (text !== undefined && sha256(text) === file.sha256) return text;
    throw new UserError(
      say`${this.pathOf(file.path)} ${text === undefined ? "is missing" : "was edited"}.
        Revisions never change: restore the file, then make changes with ${tool("wiki_write")}.`,
    );
  }

  write(name: string, text: string): HashedFile {
    writeAtomically(this.pathOf(name), text);
    return { path: name, sha256: sha256(text) };
  }
}
