import type { Claim } from "./model.ts";

/** Every question that a claim serves. */
export function questionsOf({ question_id, question_ids }: Claim): string[] {
  return question_ids ?? [question_id];
}

/** How a message names a claim. */
export type ClaimNamer = (claim: Claim) => string;

export const byId: ClaimNamer = ({ id }) => id;

/**
 * Refusals name a claim by its ref, since the agent chose that and may never have been told the ID.
 */
export const byRef: ClaimNamer = ({ id, ref }) => ref === undefined ? id : `@${ref}`;

/**
 * The confidence that the agent stated, if any. Older tasks did not note whether `medium` was
 * stated or was the default.
 */
export function statedConfidence(claim: Claim): Claim["confidence"] | undefined {
  return claim.confidence_stated || claim.confidence !== "medium" ? claim.confidence : undefined;
}
