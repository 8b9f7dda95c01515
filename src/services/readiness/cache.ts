import { join } from "node:path";
import * as z from "zod";
import { assertKnownFormat, messageOf } from "../../base/errors.ts";
import { hashJson, randomHex, sha256 } from "../../base/hash.ts";
import { isRecord, readJsonFile, writeJsonFile } from "../../base/storage/json.ts";
import { lock } from "../../base/storage/lock.ts";
import type { Context } from "../../settings/context.ts";
import { CREDENTIAL_NAMES, readCredential } from "../../settings/credentials.ts";
import type { Settings } from "../../settings/schema.ts";
import { assertStorable } from "../../settings/storage_rule.ts";
import { type DatedFinding, datedFinding } from "./check.ts";

const FORMAT_VERSION = 1;

const cacheFile = z.object({
  format_version: z.literal(FORMAT_VERSION),
  salt: z.string(),
  signature: z.string(),
  findings: z.record(z.string(), datedFinding),
});

/**
 * Keeps recent findings for as long as the settings and keys stay the same. A check still succeeds
 * if the cache cannot be read or written.
 */
export class ReadinessCache {
  /** The last trouble, for the result's `cache_error`. */
  error?: string;
  readonly #path: string;
  readonly #circumstances: unknown;

  constructor(context: Context, settings: Settings) {
    const { data, config } = context.locations;
    this.#path = join(data, "readiness", `${sha256(config).slice(0, 32)}.json`);
    const keys = CREDENTIAL_NAMES.map((name) => readCredential(context, name));
    this.#circumstances = [settings, keys, context.env("BOOKMARK_RESEARCH_ENDPOINTS")];
  }

  read(): Record<string, DatedFinding> {
    try {
      const saved = readJsonFile(this.#path);
      if (saved === undefined) return {};
      const { salt, signature, findings } = cacheFile.parse(saved);
      return signature === this.#sign(salt) ? findings : {};
    } catch {
      this.error = `${this.#path} could not be read, so nothing cached was used.`;
      return {};
    }
  }

  async add(fresh: Record<string, DatedFinding>): Promise<void> {
    try {
      assertStorable(this.#path, "The readiness cache");
      using _lock = await lock(`${this.#path}.lock`);
      assertKnownFormat(this.#path, this.#savedFormat(), FORMAT_VERSION);
      const salt = randomHex(32);
      const findings = { ...this.read(), ...fresh };
      writeJsonFile(this.#path, {
        format_version: FORMAT_VERSION,
        salt,
        signature: this.#sign(salt),
        findings,
      });
    } catch (error) {
      this.error = messageOf(error);
    }
  }

  /** A damaged cache has no format, and is simply replaced. */
  #savedFormat(): unknown {
    try {
      const saved = readJsonFile(this.#path);
      return isRecord(saved) ? saved.format_version : undefined;
    } catch {
      return undefined;
    }
  }

  #sign(salt: string): string {
    return hashJson([salt, this.#circumstances]);
  }
}
