import { join } from "node:path";
import * as z from "zod";
import { randomHex, sha256 } from "../../base/hash.ts";
import { isRecord, readJsonFile, writeJsonFile } from "../../base/storage/json.ts";
import type { Context } from "../../settings/context.ts";
import type { ProviderName } from "../../settings/schema.ts";
import { assertStorable } from "../../settings/storage_rule.ts";
import { MAX_RETRY_SECONDS } from "../transport/error_codes.ts";
import { type Failure, ProviderError } from "../transport/failure.ts";

const FORMAT_VERSION = 1;
const USUAL_SECONDS = { quota_exhausted: 300, rate_limited: 5 };
/** A cooldown of up to this long is waited out. During a longer one, requests are skipped. */
const SHORT_COOLDOWN_MS = 3000;

const pauseSchema = z.object({
  format_version: z.literal(FORMAT_VERSION),
  error_kind: z.enum(["quota_exhausted", "rate_limited"]),
  http_status: z.number().optional(),
  /** Absent in the files of the first releases. */
  since: z.iso.datetime().optional(),
  until: z.iso.datetime(),
  salt: z.string(),
  signature: z.string(),
});
type Pause = z.output<typeof pauseSchema>;

/**
 * The time for which a provider is left alone after it has reported a limit. It is kept in the data
 * folder, so that it holds for other processes too, as long as they use the same key and timeout.
 */
export class Cooldown {
  readonly #path: string;
  readonly #identity: string;
  /** This process's own copy, which holds even where the data folder cannot be written. */
  #own?: Pause;

  /** `identity` holds the key, so only a salted hash of it is saved. */
  constructor(context: Context, provider: ProviderName, identity: string) {
    this.#path = join(context.locations.data, "cooldowns", `${provider}.json`);
    this.#identity = identity;
  }

  /** The milliseconds left of a short cooldown. During a long one, throws the error that began it. */
  waitOrThrow(now: Date): number {
    let waitMs = 0;
    for (const pause of [pauseSchema.safeParse(this.#read()).data, this.#own]) {
      if (!pause || pause.signature !== this.#sign(pause.salt)) continue;
      const since = pause.since ? Date.parse(pause.since) : -Infinity;
      const until = Date.parse(pause.until), leftMs = until - now.getTime();
      // A cooldown that began in the future, or has over a day to go, was timed by a wrong clock.
      if (leftMs <= 0 || since > now.getTime() || leftMs > MAX_RETRY_SECONDS * 1000) continue;
      if (until - since > SHORT_COOLDOWN_MS) {
        throw new ProviderError(pause.error_kind, undefined, {
          http_status: pause.http_status,
          retry_after_seconds: Math.ceil(leftMs / 1000),
          skipped_due_to_cooldown: true,
        });
      }
      waitMs = Math.max(waitMs, leftMs);
    }
    return waitMs;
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
      since: now.toISOString(),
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
      // The caller needs to hear of the limit, and not of a failure to save the cooldown.
    }
  }
}
