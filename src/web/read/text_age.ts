import { PROVIDERS } from "../../settings/schema.ts";

interface Text {
  provider: string | null;
  /** Null if there is no text. */
  sha256?: string | null;
  origin?: string;
}

/**
 * The caution that goes with text from a provider. Providers serve from their caches, so the time
 * at which we asked says nothing about when the page said this.
 */
export function textAgeOf({ provider, sha256, origin }: Text): string | undefined {
  const isProvider = PROVIDERS.some((name) => name === provider) && origin !== "supplied";
  return isProvider && sha256 !== null ? "provider's copy, age unknown" : undefined;
}
