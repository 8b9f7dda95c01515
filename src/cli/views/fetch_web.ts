import { formatJson } from "../../base/storage/json.ts";
import type { Suspicion } from "../../base/text/non_content.ts";
import { plural } from "../../base/text/strings.ts";
import { wrap } from "../../base/text/wrap.ts";
import type { ExtractionStatus } from "../../web/read/extract.ts";
import type { FetchedPage, FetchResult } from "../../web/read/fetch_result.ts";
import type { Values } from "../command/command.ts";
import { blocks, facts, hanging, indent, lines, type Style } from "../terminal/style.ts";
import { failureLine } from "./web.ts";

const NO_TEXT: Record<Exclude<ExtractionStatus, "extracted">, string> = {
  no_extract: "The page came back empty",
  insufficient_content: "The page holds only a notice to AI assistants",
  not_found: "The site says that there is no such page",
  access_challenge: "The site showed a challenge in place of the page",
  login_required: "The page is behind a login",
  provider_error: "The provider could not read the page",
  conflicting_provider_results: "The reply held different texts for this URL",
  unrecognized_or_not_returned: "No text in the reply could be matched to this URL",
  request_failed: "Not read",
  withheld: "This URL went to no provider",
};

const DOUBTS: Record<Suspicion, string> = {
  access_challenge: "may be a challenge screen",
  paywall: "may be a paywall",
  too_little: "very short",
  script_shell: "may need scripts to show its text",
};

const NOT_FOUND_CODE = /(NOT_FOUND|404|410)$/;

export function fetchView(result: FetchResult, style: Style, args: Values): string {
  const { pages, attempts } = result;
  const troubles = attempts.flatMap((attempt) => [
    // A page's own failure is told with the page.
    attempt.error && !attempt.page_failed && failureLine(attempt.provider, attempt, style),
    attempt.archive.error && hanging(style, style.red("Not archived: "), attempt.archive.error),
  ]);
  const othersMayDo = args.provider !== undefined && attempts.length > 0 && result.status !== "ok";
  return blocks(
    ...pages.map((page) => pageBlock(page, style)),
    ...attempts.map(({ provider, result }) =>
      result !== undefined && lines(style.bold(`Reply of ${provider}`), formatJson(result).trim())
    ),
    lines(
      ...new Set(troubles),
      othersMayDo && style.dim("Without --provider, every reader in the settings is tried."),
    ),
  );
}

function pageBlock(page: FetchedPage, style: Style): string {
  const heading = lines(page.title && style.bold(page.title), style.cyan(page.url));
  if (page.extraction_status !== "extracted") {
    return lines(heading, style.red(wrap(whyNoText(page, page.extraction_status), style.columns)));
  }
  const doubts = [
    page.content_kind === "provider_excerpts" && "excerpts only",
    page.suspect && DOUBTS[page.suspect],
    page.possibly_truncated && "may be cut short",
  ].filter(Boolean).map((doubt) => `, ${style.yellow(String(doubt))}`).join("");
  const reader = page.provider === "direct" ? "from the site" : `by ${page.provider}`;
  const read = `${plural(page.total_characters, "character")} ${reader}${doubts}`;
  return blocks(
    lines(
      heading,
      facts(style, [
        ["Read", read],
        ["Moved to", page.link_status === "moved" ? page.returned_url : undefined],
        ["Text", page.text_age],
        ["Saved", page.body_path],
      ]),
    ),
    indent(wrap(page.text!, style.columns - 2)),
    style.dim(howToReadOn(page)),
  );
}

function whyNoText(page: FetchedPage, status: keyof typeof NO_TEXT): string {
  const { url, returned_url, provider_error: code } = page;
  if (page.reason) return page.reason;
  if (status === "provider_error") {
    return `${NO_TEXT[NOT_FOUND_CODE.test(code!) ? "not_found" : status]} (${code}).`;
  }
  const hasMoved = status === "unrecognized_or_not_returned" && returned_url &&
    returned_url !== url;
  return hasMoved
    ? `The reply is about another URL. If the page has moved, read ${returned_url}`
    : `${NO_TEXT[status]}.`;
}

function howToReadOn({ body_path, next_offset, sha256 }: FetchedPage): string {
  if (next_offset !== null && body_path) {
    return `More: bookmark-research read-archive ${sha256} --offset ${next_offset}`;
  }
  return next_offset !== null ? "More: raise --max-characters" : "";
}
