import type { Claim } from "./model.ts";

/** Every question that a claim serves. */
export function questionsOf({ question_id, question_ids }: Claim): string[] {
  return question_ids ?? [question_id];
}

/** How a message names a claim. */
export type ClaimNamer = (claim: Claim) => string;

export const byId: ClaimNamer = ({ id }) => id;

/** For refusals. The agent knows its own name for a claim, and may never have been told the ID. */
export const byRef: ClaimNamer = ({ id, ref }) => ref === undefined ? id : `@${ref}`;

/** The confidence that the agent stated, if any. Older tasks did not note whether `medium` was. */
export function statedConfidence(claim: Claim): Claim["confidence"] | undefined {
  return claim.confidence_stated || claim.confidence !== "medium" ? claim.confidence : undefined;
}
