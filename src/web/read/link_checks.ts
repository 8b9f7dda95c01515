/** What a read says about its link, in the terms of the record of links. */
import type { LinkStatus } from "../../base/link_status.ts";
import type { Check } from "../../pages/link_checks.ts";
import type { Outcome } from "../direct/outcome.ts";
import type { Extract, ExtractionStatus } from "./extract.ts";

/** A provider's failure to answer, and a URL that it was never given, say nothing of the link. */
const STATUS_BY_EXTRACTION: Record<ExtractionStatus, LinkStatus> = {
  extracted: "ok",
  not_found: "suspect",
  access_challenge: "blocked",
  login_required: "blocked",
  insufficient_content: "unknown",
  no_extract: "unknown",
  provider_error: "unknown",
  conflicting_provider_results: "unknown",
  unrecognized_or_not_returned: "unknown",
  request_failed: "unchecked",
  withheld: "unchecked",
};

/** `sha256` names the saved text that the site has just sent or confirmed, if it did. */
export function checkOfOutcome(outcome: Outcome, sha256?: string | null): Check {
  const { url, status, checked_at, problem, http_status, moved_to, final_url } = outcome;
  const { etag, last_modified } = outcome.validators ?? {};
  const read_failed = !outcome.page && !outcome.unchanged;
  // A host in `never_send` is not looked up, and is private only while it is listed.
  const private_host = outcome.private_host && problem?.code !== "never_send";
  return {
    ...{ url, status, checked_at, http_status, moved_to, private_host },
    reader: "direct",
    problem: problem?.code,
    read_failed,
    ...sha256 && !read_failed &&
      { version: { sha256, confirmed_at: checked_at, etag, last_modified } },
    // After a redirect, the private host may be another than the URL's own.
    ...!final_url && (private_host || outcome.online) && { own_host_is_private: private_host },
  };
}

export function checkOfExtract(extract: Extract): Check {
  const { url, provider, retrieved_at, extraction_status, provider_error } = extract;
  const http_status = Number(/^HTTP (\d{3})$/.exec(provider_error ?? "")?.[1]) || undefined;
  return {
    url,
    status: statusOfCode(http_status) ?? STATUS_BY_EXTRACTION[extraction_status],
    checked_at: retrieved_at,
    reader: provider ?? "none",
    problem: extraction_status === "extracted" ? undefined : extraction_status,
    http_status,
    read_failed: extract.text === null,
  };
}

function statusOfCode(httpStatus = 0): LinkStatus | undefined {
  if ([404, 410].includes(httpStatus)) return "dead";
  if ([401, 403, 429, 451].includes(httpStatus)) return "blocked";
}
