import * as z from "zod";
import { randomHex, sha256 } from "../../base/hash.ts";
import { isRecord, readJsonFile, writeJsonFile } from "../../base/storage/json.ts";
import { join } from "../../base/storage/path.ts";
import type { Context } from "../../settings/context.ts";
import type { ProviderName } from "../../settings/schema.ts";
import { assertStorable } from "../../settings/storage_rule.ts";
import { type Failure, ProviderError } from "./failure.ts";

const FORMAT_VERSION = 1;
const USUAL_SECONDS = { quota_exhausted: 300, rate_limited: 5 };

const pauseSchema = z.object({
  format_version: z.literal(FORMAT_VERSION),
  error_kind: z.enum(["quota_exhausted", "rate_limited"]),
  http_status: z.number().optional(),
  until: z.iso.datetime(),
  salt: z.string(),
  signature: z.string(),
});
type Pause = z.output<typeof pauseSchema>;

/**
 * The wait that a provider has earned by reporting a limit. It is kept in the data folder, so that
 * it holds for other processes too, as long as they use the same key and timeout.
 */
export class Cooldown {
  readonly #path: string;
  readonly #identity: string;
  /** Holds even where the data folder cannot be written. */
  #own?: Pause;

  /** `identity` holds the key, so only a salted hash of it is saved. */
  constructor(context: Context, provider: ProviderName, identity: string) {
    this.#path = join(context.locations.data, "cooldowns", `${provider}.json`);
    this.#identity = identity;
  }

  /** Throws the error that started the wait, for as long as that lasts. */
  assertOver(now: Date): void {
    for (const pause of [pauseSchema.safeParse(this.#read()).data, this.#own]) {
      if (!pause) continue;
      const seconds = Math.ceil((Date.parse(pause.until) - now.getTime()) / 1000);
      if (seconds <= 0 || pause.signature !== this.#sign(pause.salt)) continue;
      throw new ProviderError(pause.error_kind, undefined, {
        http_status: pause.http_status,
        retry_after_seconds: seconds,
        skipped_due_to_cooldown: true,
      });
    }
  }

  /** Starts a wait if the failure is a limit. */
  observe({ error_kind, http_status, retry_after_seconds }: Failure, now: Date): void {
    if (error_kind !== "quota_exhausted" && error_kind !== "rate_limited") return;
    const seconds = retry_after_seconds ?? USUAL_SECONDS[error_kind];
    const salt = randomHex(32);
    this.#own = {
      format_version: FORMAT_VERSION,
      error_kind,
      http_status,
      until: new Date(now.getTime() + seconds * 1000).toISOString(),
      salt,
      signature: this.#sign(salt),
    };
    this.#write(this.#own);
  }

  #sign(salt: string): string {
    return sha256(salt + this.#identity);
  }

  #read(): unknown {
    try {
      return readJsonFile(this.#path);
    } catch {
      // At worst one more request meets the limit, and writes the file anew.
      return undefined;
    }
  }

  #write(pause: Pause): void {
    const saved = this.#read();
    if (isRecord(saved) && Number(saved.format_version) > FORMAT_VERSION) return;
    try {
      assertStorable(this.#path, "The cooldown file");
      writeJsonFile(this.#path, pause);
    } catch {
      // The caller needs to hear of the limit, and not of this.
    }
  }
}
