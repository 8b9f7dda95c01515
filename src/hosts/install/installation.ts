import { join } from "node:path";
import * as z from "zod";
import { assertKnownFormat, UserError } from "../../base/errors.ts";
import { validate } from "../../base/schema.ts";
import { ensureDirectory, exists, removeTree } from "../../base/storage/files.ts";
import { isRecord, readJsonFile, writeJsonFile } from "../../base/storage/json.ts";
import { lock } from "../../base/storage/lock.ts";
import { assertStorable } from "../../settings/storage_rule.ts";
import { SCOPES, type Target } from "../known/host.ts";
import { type PackageFiles, writeFiles } from "../package/files.ts";

const FORMAT_VERSION = 1;

const recordSchema = z.object({
  targets: z.array(z.object({
    scope: z.enum(SCOPES).optional(),
    project: z.string().optional(),
    profile: z.string().optional(),
  })),
});

/**
 * One host's package in `<data>/installations`, and the scopes or profiles that load it. Hosts
 * read the folder in place, so it stays until the last of them is uninstalled.
 */
export class Installation {
  readonly directory: string;
  /** The file that lists the targets. */
  readonly record: string;
  readonly #root: string;

  constructor(data: string, host: string, readonly os = Deno.build.os) {
    this.#root = join(data, "installations");
    this.directory = join(this.#root, host);
    this.record = `${this.directory}.json`;
  }

  async lock(): Promise<Disposable> {
    assertStorable(this.#root, "The folder for host packages");
    return await lock(`${this.directory}.lock`);
  }

  /** Leaves out a project that has been deleted: its settings went with it. */
  targets(): Target[] {
    const saved = readJsonFile(this.record) ?? { targets: [] };
    if (isRecord(saved)) assertKnownFormat(this.record, saved.format_version, FORMAT_VERSION);
    return validate(recordSchema, saved, `Invalid ${this.record}`).targets
      .filter(({ project }) => project === undefined || exists(project));
  }

  has(target: Target): boolean {
    return this.targets().some((known) => sameTarget(known, target));
  }

  others(target: Target): Target[] {
    return this.targets().filter((known) => !sameTarget(known, target));
  }

  remember(target: Target): void {
    if (!this.has(target)) this.#save([...this.targets(), target]);
  }

  /** Windows will not rename or delete the folder of a running program. Moving it is the test. */
  assertNotInUse(): void {
    if (this.os !== "windows" || !exists(this.directory)) return;
    const aside = `${this.directory}.old`;
    removeTree(aside);
    try {
      Deno.renameSync(this.directory, aside);
    } catch (cause) {
      throw new UserError(
        `${this.directory} is in use, so nothing was changed. Close the host, and try again.`,
        { cause },
      );
    }
    Deno.renameSync(aside, this.directory);
  }

  /** Drops a target, and with the last one the package. */
  forget(target: Target): void {
    const others = this.others(target);
    if (others.length > 0) return this.#save(others);
    removeTree(this.directory);
    removeTree(this.record);
  }

  /** Puts `files` in place and runs `register`. If that fails, the folder is as it was. */
  async replace<Result>(files: PackageFiles, register: () => Promise<Result>): Promise<Result> {
    const draft = `${this.directory}.new`;
    const earlier = `${this.directory}.old`;
    const sweep = (): void => [draft, earlier].forEach(removeTree);
    sweep();
    ensureDirectory(this.#root);
    const undo = new DisposableStack();
    try {
      writeFiles(draft, files);
      if (exists(this.directory)) {
        Deno.renameSync(this.directory, earlier);
        undo.defer(() => Deno.renameSync(earlier, this.directory));
      }
      Deno.renameSync(draft, this.directory);
      undo.defer(() => removeTree(this.directory));
      const result = await register();
      undo.move();
      return result;
    } finally {
      undo.dispose();
      sweep();
    }
  }

  #save(targets: Target[]): void {
    writeJsonFile(this.record, { format_version: FORMAT_VERSION, targets });
  }
}

function sameTarget(a: Target, b: Target): boolean {
  return a.scope === b.scope && a.project === b.project && a.profile === b.profile;
}
