/** What is known of a bookmark's URL. docs/direct-reading.md says when each applies. */
export const LINK_STATUSES = [
  "ok",
  "moved",
  "dead",
  "blocked",
  "suspect",
  "unknown",
  "skipped",
  "unchecked",
] as const;

export type LinkStatus = typeof LINK_STATUSES[number];
