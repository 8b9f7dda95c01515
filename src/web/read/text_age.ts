import { ageCaveats, cautionsOf } from "../../pages/store/saved_text.ts";

interface Text {
  provider: string | null;
  /** Null if there is no text. */
  sha256?: string | null;
  origin?: string;
}

/** The caution that goes with text from a provider. */
export function textAgeOf(text: Text): string | undefined {
  return text.sha256 === null ? undefined : cautionsOf(ageCaveats(text)).text_age;
}
