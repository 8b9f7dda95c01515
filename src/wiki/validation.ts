import { orRefusal, UserError } from "../base/errors.ts";
import type { Message, Sentence } from "../base/message.ts";
import { exists } from "../base/storage/files.ts";
import type { CitedTasks } from "./cited_tasks.ts";
import type { Evidence, PageRecord, PinnedLink } from "./record.ts";
import type { Wiki } from "./wiki.ts";

const SEVERITIES = {
  invalid_evidence: "error",
  missing_link: "error",
  missing_link_artifact: "error",
  artifact_error: "error",
  source_input_changed: "warning",
  quote_not_in_newer_text: "warning",
  link_has_newer_revision: "warning",
  catalog_missing: "warning",
  catalog_stale: "warning",
} as const;

export interface Issue {
  /** `null` where the issue is the whole Wiki's. */
  page_id: string | null;
  severity: "error" | "warning";
  code: keyof typeof SEVERITIES;
  message: Sentence;
  research_id?: string;
  claim_id?: string;
  linked_page_id?: string;
}

export interface Validation {
  status: "current" | "needs_review" | "stale";
  issues: Issue[];
}

export function issue(page_id: string | null, code: Issue["code"], message: Sentence): Issue {
  return { page_id, severity: SEVERITIES[code], code, message };
}

/** Judges a revision by the present state of its tasks, its bookmarks and the pages it links to. */
export function validateRecord(wiki: Wiki, tasks: CitedTasks, record: PageRecord): Validation {
  const { page_id } = record;
  const issues = [
    ...record.evidence.flatMap((evidence) => {
      const { research_id, claim_id } = evidence;
      const faults = evidenceFaults(tasks, page_id, evidence);
      return (faults.length > 0 ? faults : bookmarkChanges(tasks, page_id, evidence))
        .map((found) => ({ ...found, research_id, claim_id }));
    }),
    ...record.links.flatMap((link) => linkIssues(wiki, page_id, link)),
  ];
  if (issues.some(isError)) return { status: "stale", issues };
  const inputChanged = issues.some(({ code }) => code === "source_input_changed");
  return { status: inputChanged ? "needs_review" : "current", issues };
}

/**
 * Whether `validateRecord` would find the page stale. It skips the look-ups in the bookmark index,
 * which give only warnings.
 */
export function isStale(wiki: Wiki, tasks: CitedTasks, record: PageRecord): boolean {
  const { page_id, evidence, links } = record;
  return evidence.some((claim) => evidenceFaults(tasks, page_id, claim).length > 0) ||
    links.some((link) => linkIssues(wiki, page_id, link).some(isError));
}

/** The message of the refusal that `check` throws, if it throws one. */
export function refusalOf(check: () => unknown): Message | undefined {
  const outcome = orRefusal(check);
  return outcome instanceof UserError ? outcome.sentence : undefined;
}

function isError({ severity }: Issue): boolean {
  return severity === "error";
}

function evidenceFaults(tasks: CitedTasks, pageId: string, evidence: Evidence): Issue[] {
  const fault = refusalOf(() => tasks.assertStillHolds(evidence));
  return fault ? [issue(pageId, "invalid_evidence", fault)] : [];
}

function bookmarkChanges(tasks: CitedTasks, pageId: string, evidence: Evidence): Issue[] {
  return tasks.changedBookmarkUrls(evidence).map((url) =>
    issue(
      pageId,
      "source_input_changed",
      `The bookmark for ${url} was changed or removed after ${evidence.research_id} began. ` +
        `Check that claim ${evidence.claim_id} still belongs on the page.`,
    )
  );
}

function linkIssues(wiki: Wiki, pageId: string, link: PinnedLink): Issue[] {
  const found = (code: Issue["code"], finding: string): Issue[] => [{
    ...issue(pageId, code, `The linked page "${link.page_id}" ${finding}`),
    linked_page_id: link.page_id,
  }];
  const target = wiki.entries.get(link.page_id);
  if (!target) return found("missing_link", "is not in the Wiki. Write it, or remove the link.");
  const lost = [link.record, link.markdown].find(({ path }) => !exists(wiki.folder.pathOf(path)));
  if (lost) return found("missing_link_artifact", `has lost ${lost.path}. Restore that file.`);
  if (target.revision <= link.revision) return [];
  return found(
    "link_has_newer_revision",
    `has moved from revision ${link.revision} to ${target.revision}. Check that the link still fits.`,
  );
}
