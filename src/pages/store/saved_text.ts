import { PROVIDERS } from "../../settings/schema.ts";

/** The reasons why a text may not be all, or only, what its URL says. */
export type Caveat =
  | "cut"
  | "excerpts"
  | "suspect"
  | "supplied_by_user"
  | "supplied_by_agent"
  | "archived_copy"
  | "provider_copy";

/** A text as it was saved for one URL. Its file is named by its hash. */
export interface SavedText {
  url: string;
  title: string | null;
  retrieved_at: string;
  sha256: string;
  caveats: Caveat[];
}

/** What a manifest and a task's source both say about a provider's text. */
interface ProviderFacts {
  possibly_truncated?: unknown;
  content_kind?: unknown;
  suspect?: unknown;
}

export function caveatsOf({ possibly_truncated, content_kind, suspect }: ProviderFacts): Caveat[] {
  const caveats: Caveat[] = [];
  if (possibly_truncated) caveats.push("cut");
  if (content_kind === "provider_excerpts") caveats.push("excerpts");
  if (suspect) caveats.push("suspect");
  return caveats;
}

/**
 * Providers serve from their caches, so the time at which we asked says nothing about when the page
 * said this.
 */
export function ageCaveats(
  { provider, origin }: { provider?: string | null; origin?: string },
): Caveat[] {
  const isProvider = PROVIDERS.some((name) => name === provider) && origin !== "supplied";
  return isProvider ? ["provider_copy"] : [];
}

/** The fields in which a result tells the caveats of a text. Each is absent if it says nothing. */
export interface Cautions {
  caveats?: Caveat[];
  text_age?: string;
}

export function cautionsOf(all: Caveat[]): Cautions {
  const caveats = all.filter((caveat) => caveat !== "provider_copy");
  return {
    ...caveats.length > 0 && { caveats },
    ...caveats.length < all.length && { text_age: "provider's copy, age unknown" },
  };
}

/** Whether a part of the page is known or likely to be missing from its text. */
export function isPartial(caveats: Caveat[]): boolean {
  return caveats.includes("cut") || caveats.includes("excerpts");
}

/** A doubtful text stands for its URL only if there is no other, however much newer it is. */
export function isDoubtful(caveats: Caveat[]): boolean {
  return caveats.some((caveat) => ["excerpts", "suspect", "supplied_by_agent"].includes(caveat));
}
