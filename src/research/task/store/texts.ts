import { join } from "node:path";
import { UserError } from "../../../base/errors.ts";
import { say, type Sentence, tool } from "../../../base/message.ts";
import { bodyFile, readBody } from "../../../pages/store/texts.ts";
import type { Source } from "../model.ts";
import { EVIDENCE_FOLDER } from "./schema.ts";

const MOST_TEXTS_KEPT = 64;

/** The saved texts of one task. None is given out before its hash has been checked. */
export class SavedTexts {
  readonly #recent = new Map<string, string | undefined>();
  readonly #intact = new Map<string, boolean>();

  constructor(private readonly directory: string) {}

  /** The text, unless the source has none, or its file is gone or changed. */
  read({ sha256: hash }: Source): string | undefined {
    if (hash === null) return undefined;
    if (this.#recent.size >= MOST_TEXTS_KEPT) this.#recent.clear();
    return this.#recent.getOrInsertComputed(hash, () => {
      const text = readBody(join(this.directory, textFile(hash)), hash);
      this.#intact.set(hash, text !== undefined);
      return text;
    });
  }

  require(source: Source): string {
    const text = this.read(source);
    if (text === undefined) throw new UserError(this.whyUnreadable(source));
    return text;
  }

  isIntact(source: Source): boolean {
    return this.#intact.get(source.sha256 ?? "") ?? this.read(source) !== undefined;
  }

  whyUnreadable({ id, sha256: hash, extraction_status }: Source): Sentence {
    if (hash === null) {
      return say`Source ${id} has no saved text (${extraction_status}). Read its URL again with
        ${tool("research_fetch")}, or supply the text with ${tool("research_import_evidence")}.`;
    }
    return `The saved text of source ${id} (${join(this.directory, textFile(hash))}) is gone or ` +
      "no longer matches its hash. Restore the file, or read the page again.";
  }
}

/** Where the text with this hash lies in a task folder. */
export function textFile(hash: string): string {
  return `${EVIDENCE_FOLDER}/${bodyFile(hash)}`;
}
