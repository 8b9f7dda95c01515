import { messageOf } from "../base/errors.ts";
import { fold } from "../base/text/fold.ts";
import type { Task } from "../research/task/task.ts";
import type { Context } from "../settings/context.ts";
import { loadSettings } from "../settings/settings.ts";
import { keyTerms } from "./key_terms.ts";
import { proseOf } from "./record.ts";
import { refusalOf } from "./validation.ts";
import { Wiki } from "./wiki.ts";

const MOST_TERMS = 6;
const MOST_CANDIDATES = 5;

const NEXT_ACTIONS = {
  suggest: "Give the user the answer, then offer to keep it in the Wiki, naming the pages and " +
    "their claims. Call wiki_write only if the user agrees or has already asked.",
  auto: "Keep the findings with wiki_write, updating a candidate page where one fits. Then give " +
    "the user the answer, and say which pages changed.",
};
const NOTHING_ELIGIBLE = "Give the user the answer. No claim can go into the Wiki, which takes " +
  "only active claims whose sources are all accepted.";

export interface Candidate {
  page_id: string;
  title: string;
  matched_terms: string[];
}

interface NearestPages {
  candidates: Candidate[];
  /** Why there are no candidates, where the Wiki could not be read. */
  wiki_error?: string;
}

interface Advice extends NearestPages {
  policy: "suggest" | "auto";
  next_action: string;
  /** May exceed the IDs listed, where not all fit an agent's page. */
  eligible_claim_count: number;
  eligible_claim_ids: string[];
}

export type WikiFollowUp = Advice | { policy: "off" };

/**
 * Advice on what to keep of a finished task. It writes nothing, and succeeds even if the Wiki
 * cannot be read.
 */
export function wikiFollowUp(context: Context, task: Task): WikiFollowUp {
  const policy = loadSettings(context).wiki.after_research;
  if (policy === "off") return { policy };
  const { questions, claims, accepted } = task.read(() => ({
    questions: task.questions.all().map(({ question }) => question),
    claims: task.claims.all().filter(({ status }) => status === "active"),
    accepted: new Set(
      task.sources.all().filter(({ review }) => review.verdict === "accepted").map(({ id }) => id),
    ),
  }));
  const eligible = claims
    .filter(({ citations }) => citations.every(({ source_id }) => accepted.has(source_id)))
    .map(({ id }) => id);
  const total = eligible.length;
  return {
    policy,
    next_action: total > 0 ? NEXT_ACTIONS[policy] : NOTHING_ELIGIBLE,
    ...nearestPages(context, [...questions, ...claims.map(({ statement }) => statement)]),
    eligible_claim_count: total,
    eligible_claim_ids: eligible,
  };
}

function nearestPages(context: Context, texts: string[]): NearestPages {
  try {
    return { candidates: findCandidates(Wiki.open(context), texts) };
  } catch (error) {
    return { candidates: [], wiki_error: messageOf(error) };
  }
}

/**
 * Finds the pages that share terms with the texts. Stale pages count too, since new research is
 * what mends them.
 */
function findCandidates(wiki: Wiki, texts: string[]): Candidate[] {
  if (wiki.entries.size === 0) return [];
  const terms = keyTerms(texts, MOST_TERMS);
  const candidates: Candidate[] = [];
  for (const entry of wiki.pages) {
    // A page whose files fail their checks cannot be written on, so it is no candidate.
    refusalOf(() => {
      const { page_id, page } = wiki.read(entry.page_id, entry);
      const prose = fold(proseOf(page));
      const matched_terms = terms.filter((term) => prose.includes(term));
      if (matched_terms.length > 0) candidates.push({ page_id, title: page.title, matched_terms });
    });
  }
  return candidates.sort((a, b) => b.matched_terms.length - a.matched_terms.length)
    .slice(0, MOST_CANDIDATES);
}
