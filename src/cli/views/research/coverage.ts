import { plural } from "../../../base/text/strings.ts";
import { wrap } from "../../../base/text/wrap.ts";
import type { CoveragePage } from "../../../research/checks/coverage.ts";
import type { Verification } from "../../../research/checks/verify.ts";
import type { FinishResult } from "../../../research/report/finish.ts";
import type { QuoteWarning } from "../../../research/update/warnings.ts";
import type { WikiFollowUp } from "../../../wiki/follow_up.ts";
import type { Values } from "../../command/command.ts";
import {
  blocks,
  facts,
  hanging,
  indent,
  lines,
  morePages,
  type Style,
  table,
} from "../../terminal/style.ts";
import { blockersList, cautionsList, metricsTable, stateWord } from "./parts.ts";

export function coverageView(page: CoveragePage, style: Style, args: Values): string {
  const rows = page.items.map(({ disposition, reason_code, source_ids, original_url, issues }) => [
    stateWord(style, disposition) +
    (reason_code ? style.dim(` (${reason_code.replaceAll("_", " ")})`) : ""),
    source_ids.slice(-3).join(" "),
    original_url + (issues[0] ? ` (${issues[0]})` : ""),
  ]);
  return blocks(
    metricsTable(style, page),
    rows.length > 0 && table(style, ["State", "Sources", "URL"], rows),
    page.total === 0 && page.scope_total > 0 && `No URL is ${args.filter}.`,
    morePages(style, page),
    cautionsList(style, page),
    page.completion_ready
      ? style.green("Everything is reviewed and answered.")
      : blockersList(style, page),
  );
}

export function finishView(
  result: FinishResult & { wiki_follow_up: WikiFollowUp },
  style: Style,
): string {
  const { research_id, status, coverage, artifacts } = result;
  return blocks(
    `${style.bold(research_id)}  ${stateWord(style, status)}`,
    metricsTable(style, coverage),
    cautionsList(style, coverage),
    status === "incomplete" && blockersList(style, coverage),
    facts(style, [["Report", artifacts.report_html], ["As Markdown", artifacts.report]]),
    wikiAdvice(result.wiki_follow_up, style),
  );
}

function wikiAdvice(advice: WikiFollowUp, style: Style): string {
  if (advice.policy === "off" || advice.eligible_claim_count === 0) return "";
  const pages = advice.candidates.map(({ page_id }) => page_id).join(", ");
  const claims = plural(advice.eligible_claim_count, "claim");
  const related = pages && ` Related pages: ${pages}.`;
  return style.dim(
    wrap(`${claims} could go into the Wiki (\`wiki write\`).${related}`, style.columns),
  );
}

export function verifyView(
  result: Verification & { warnings: QuoteWarning[] },
  style: Style,
): string {
  const { status, directory, checked, problems } = result;
  const counts = `${plural(checked.quotes, "quote")} and ${plural(checked.sources, "saved text")}`;
  const verdict = status === "ok"
    ? `${style.green("ok")}  Checked ${counts}: all hold.`
    : `${style.red("failed")}  Checked ${counts}, and found ${plural(problems.length, "problem")}.`;
  const supplied = checked.quotes_from_supplied_text;
  const resting = plural(supplied, "quote rests", "quotes rest");
  return blocks(
    lines(verdict, style.dim(directory)),
    ...problems.map(({ message, file }) =>
      lines(hanging(style, "- ", message), file && indent(style.dim(file)))
    ),
    ...result.warnings.map(({ message }) =>
      hanging(style, `${style.yellow("warning")}  `, String(message))
    ),
    supplied > 0 && style.yellow(`${resting} on supplied text, which was not fetched here.`),
  );
}
