/** The round before the providers', in which each page is asked of its own site. */
import { sha256 } from "../../base/hash.ts";
import type { Suspicion } from "../../base/text/non_content.ts";
import { plural } from "../../base/text/strings.ts";
import type { Context } from "../../settings/context.ts";
import { loadSettings } from "../../settings/settings.ts";
import { SiteWorker } from "../direct/fetch/site_worker.ts";
import { type Outcome, type ProblemCode, readPage } from "../direct/mod.ts";
import { directSettings } from "../direct/reader.ts";
import { allEnded } from "../gateway/rounds.ts";
import { PAGE_FAILED } from "../transport/failure.ts";
import type { ReadAttempt, ReadOptions } from "./attempt.ts";
import { type Extract, type ExtractionStatus, withoutText } from "./extract.ts";

export interface DirectRead {
  outcome: Outcome;
  /** Missing if the URL was not tried: it is private, or the deadline came first. */
  attempt?: ReadAttempt;
}

/** Whether direct reading is on. It throws if it is, and this process cannot reach sites. */
export function canReadDirectly(context: Context): boolean {
  if (!loadSettings(context).direct.enabled) return false;
  context.resources.use(SiteWorker, context);
  return true;
}

export function readDirectly(
  context: Context,
  urls: string[],
  { onAttempt, timeoutSeconds }: ReadOptions,
): Promise<DirectRead[]> {
  const settings = directSettings(context);
  const timeout_seconds = timeoutSeconds ?? settings.timeout_seconds;
  context.progress(`Reading ${plural(urls.length, "page")} directly`);
  return allEnded(urls.map(async (url) => {
    const outcome = await readPage(context, { url }, { ...settings, timeout_seconds });
    if (outcome.status === "skipped" || outcome.problem?.code === "deadline") return { outcome };
    const attempt = attemptOf(outcome);
    onAttempt?.(attempt);
    return { outcome, attempt };
  }));
}

function attemptOf(outcome: Outcome): ReadAttempt {
  const { url, page, checked_at, status, problem, http_status, final_url } = outcome;
  // The site's own bytes are not kept. In their place stands what the read found.
  const result = { link_status: status, http_status, final_url, problem };
  return {
    provider: "direct",
    urls: [url],
    retrieved_at: checked_at,
    pages: [extractOf(outcome)],
    failure: page
      ? undefined
      : { ...PAGE_FAILED, error_kind: "provider_error", retryable: status === "unknown" },
    reply: page && { tool: "GET", arguments: { url }, result, character_limit_applied: false },
  };
}

function extractOf(outcome: Outcome): Extract {
  const { url, page, problem, checked_at, final_url = url, status: link_status } = outcome;
  const origin = { url, provider: "direct", retrieved_at: checked_at } as const;
  if (!page) {
    const failed = withoutText(origin, whyNoText(outcome), problem?.code);
    return { ...failed, reason: problem?.message, link_status };
  }
  return {
    ...withoutText(origin, "extracted"),
    returned_url: final_url,
    title: page.title || null,
    text: page.text,
    content_kind: "direct_extracted_text",
    possibly_truncated: page.cut,
    provider_published_at: page.published ?? null,
    provider_author: page.author ?? null,
    sha256: sha256(page.text),
    link_status,
    ...problem && { suspect: SUSPICIONS[problem.code] },
  };
}

const SUSPICIONS: Partial<Record<ProblemCode, Suspicion>> = {
  paywall: "paywall",
  script_shell: "script_shell",
};

function whyNoText({ status, problem }: Outcome): ExtractionStatus {
  if (status === "dead" || status === "suspect") return "not_found";
  if (status === "blocked") {
    return problem?.code === "login" ? "login_required" : "access_challenge";
  }
  return status === "ok" || status === "moved" ? "no_extract" : "request_failed";
}
