/** How a task differs from the one that it updates. It is kept as the detail of an `update` event. */
export interface Changes {
  /** The earlier task. */
  research_id: string;
  /** When it was finished, or else last changed. */
  as_of: string;
  /** The URLs that it lacked. */
  added: string[];
  /** Its URLs that are no longer bookmarked. */
  removed: string[];
  unchanged: number;
  /** Those of the unchanged pages that nobody has read since, and that may have changed unseen. */
  not_read_again: number;
  changed: ChangedPage[];
  /** Its answers, by the ID of their question. */
  answers: { question_id: string; answer: string }[];
  limitations: string[];
}

export interface ChangedPage {
  url: string;
  /** The claims with a quote that the page no longer has. They are retracted in the update. */
  broken_claim_ids: string[];
}
