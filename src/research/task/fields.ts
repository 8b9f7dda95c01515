/** Limits and names that tools and records share. Keep it light: every command loads it. */
import * as z from "zod";
import { identifier, integer, text } from "../../base/schema.ts";
import { characterCount } from "../../base/text/strings.ts";

export const MAX_QUESTIONS = 24;
export const MAX_URLS_PER_FETCH = 8;

export const questionFields = { id: identifier(), question: text(4000) };

export const LARGEST_BUDGET = { max_search_calls: 120, max_rounds: 40, max_fetch_calls: 10_000 };

export const budgetLimits = z.strictObject({
  max_search_calls: integer(0, LARGEST_BUDGET.max_search_calls).optional(),
  max_rounds: integer(0, LARGEST_BUDGET.max_rounds).optional(),
  max_fetch_calls: integer(0, LARGEST_BUDGET.max_fetch_calls).optional(),
});

/** A check for an open object, whose size is all that can be limited. */
export function jsonOfAtMost(characters: number): z.core.$ZodCheck<unknown> {
  return z.refine(
    (value) => characterCount(JSON.stringify(value)) <= characters,
    `must have at most ${characters} characters of JSON`,
  );
}

/** The kinds of record that are checked against the saved pages. */
export const PAGE_KINDS = ["page", "screening", "unreachable"];

/** Whether any of a call's entries, whose form is not yet checked, is of one of these kinds. */
export function holdsKind(entries: unknown[], kinds: string[]): boolean {
  return entries.some((entry) => kinds.includes(Object(entry).kind));
}

export const DEFAULT_MAX_AGE_DAYS = 30;

export const SECTIONS = [
  "questions",
  "claims",
  "sources",
  "operations",
  "conflicts",
  "bookmark_context",
  "events",
  "inventory",
  "inventory_reviews",
  "external_runs",
] as const;
export type Section = typeof SECTIONS[number];

export const COVERAGE_FILTERS = [
  "all",
  "missing",
  "unread",
  "unreviewed",
  "blocked",
  "excluded",
  "screened",
  "unreachable",
  "reviewed",
] as const;

export const RUN_STATUSES = [
  "prepared",
  "pending",
  "queued",
  "in_progress",
  "completed",
  "cancelled",
  "error",
  "unknown_outcome",
] as const;
