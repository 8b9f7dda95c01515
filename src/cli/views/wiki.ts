import { fold } from "../../base/text/fold.ts";
import { oneLine, plural } from "../../base/text/strings.ts";
import type { LintReport } from "../../wiki/lint.ts";
import type { PageList, PageReading } from "../../wiki/read.ts";
import type { Evidence } from "../../wiki/record.ts";
import type { SearchReport } from "../../wiki/search.ts";
import type { Issue, Validation } from "../../wiki/validation.ts";
import type { Written } from "../../wiki/write.ts";
import type { Values } from "../command/command.ts";
import { blocks, fitLine, indent, lines, morePages, type Style, table } from "../terminal/style.ts";
import { readingOf } from "./parts/caveats.ts";
import { details, paragraph } from "./parts/prose.ts";

const SNIPPET_LINES = 3;

export function writtenView(written: Written, style: Style): string {
  return lines(
    `${style.green("Wrote")} ${style.bold(written.page_id)}, revision ${written.revision}`,
    style.dim(written.artifacts.page_file),
    ...written.warnings.map((warning) => style.yellow(paragraph(warning, style))),
  );
}

export function pageView(reading: PageReading, style: Style): string {
  const { page, validation, evidence, revision, current_revision } = reading;
  const summary = [
    page.kind,
    `revision ${revision}${revision < current_revision ? ` of ${current_revision}` : ""}`,
    reading.updated_at.slice(0, 10),
  ];
  const sections = page.sections.map(({ heading, text, claims }) => {
    const numbers = claims.map(({ research_id, claim_id }) =>
      evidence.findIndex((at) => at.research_id === research_id && at.claim_id === claim_id) + 1
    );
    return lines(
      style.bold(heading),
      paragraph(text, style),
      style.cyan(`[${numbers.join(", ")}]`),
    );
  });
  return blocks(
    lines(
      style.bold(page.title),
      `${style.dim(summary.join(" · "))}  ${statusView(validation.status, style)}`,
    ),
    ...validation.issues.map((issue) => issueView(issue, style)),
    ...sections,
    ...evidence.map((claim, at) => evidenceView(claim, at + 1, style)),
    details(style, [
      ...page.links.map((link): [string, string] => ["See", `${link.page_id}: ${link.relation}`]),
      ["Reviewer", `${page.review.reviewer} (${page.review.method})`],
      ["Change", reading.change_note],
      ["File", reading.artifacts.markdown_file, "whole"],
    ]),
  );
}

export function listView(list: PageList, style: Style): string {
  if (list.total === 0) {
    return "The Wiki has no pages yet.\nAfter a research task, ask your agent to keep what it found.";
  }
  const reserved = Math.max(0, ...list.pages.map(({ page_id }) => page_id.length)) + 32;
  const rows = list.pages.map(({ page_id, kind, revision, updated_at, title }) => [
    style.cyan(page_id),
    kind,
    revision,
    updated_at.slice(0, 10),
    fitLine(style, title, reserved),
  ]);
  return blocks(
    table(style, ["Page", "Kind", "Revision", "Updated", "Title"], rows),
    lines(style.dim(plural(list.total, "page")), morePages(style, list)),
  );
}

export function searchView(report: SearchReport, style: Style, { query }: Values): string {
  const terms = fold(String(query)).split(/\s+/).filter(Boolean);
  const marked = (text: string): string =>
    text.replace(
      /\S+/g,
      (word) => terms.some((at) => fold(word).includes(at)) ? style.mark(word) : word,
    );
  const results = report.results.map(({ page_id, title, status, snippet }) => {
    const body = snippet.startsWith(`${title}\n`) ? snippet.slice(title.length + 1) : snippet;
    const opening = paragraph(oneLine(body.replace(/\n+/g, " · ")), style, 2)
      .split("\n", SNIPPET_LINES);
    return lines(
      [style.bold(title), style.cyan(page_id), status !== "current" && statusView(status, style)]
        .filter(Boolean).join("  "),
      marked(opening.join("\n")),
    );
  });
  const stale = report.excluded_stale_pages;
  return blocks(
    ...results,
    lines(
      report.total === 0 ? "No page holds every term." : style.dim(plural(report.total, "page")),
      stale > 0 &&
        style.yellow(`Left out ${plural(stale, "stale page")}; \`wiki lint\` says why.`),
      morePages(style, report),
    ),
  );
}

export function lintView(report: LintReport, style: Style): string {
  const byPage = Map.groupBy(report.issues, ({ page_id }) => page_id ?? "The Wiki");
  const groups = [...byPage].map(([name, issues]) =>
    lines(style.bold(name), ...issues.map((issue) => issueView(issue, style, 2)))
  );
  const errors = report.issues.filter(({ severity }) => severity === "error").length;
  const counts = `${plural(errors, "error")}, ${plural(report.issues.length - errors, "warning")}`;
  const paint = errors > 0 ? style.red : report.total > 0 ? style.yellow : style.green;
  return blocks(...groups, `Checked ${plural(report.pages_checked, "page")}: ${paint(counts)}`);
}

function evidenceView(evidence: Evidence, number: number, style: Style): string {
  const { statement, confidence, inference, citations } = evidence;
  const quotes = citations.flatMap(({ quote, url, origin, evidence_kind, ...citation }) => [
    paragraph(`“${quote}”`, style, 4),
    indent(style.dim(url), 4) + (origin === "supplied" ? style.yellow(" supplied text") : "") +
    (evidence_kind === "external_report" ? style.yellow(", secondary") : ""),
    origin !== "supplied" && indent(readingOf(citation, style), 4),
  ]);
  const standing = `(${confidence} confidence${inference ? ", an inference" : ""})`;
  const claim = paragraph(`${statement} ${standing}`, style, 4).trimStart();
  return lines(`${style.cyan(`[${number}]`)} ${claim}`, ...quotes);
}

function issueView({ severity, code, message }: Issue, style: Style, margin = 0): string {
  const paint = severity === "error" ? style.red : style.yellow;
  return lines(
    indent(`${paint(severity)} ${style.dim(code)}`, margin),
    paragraph(String(message), style, margin + 2),
  );
}

function statusView(status: Validation["status"], style: Style): string {
  const paint = { current: style.green, needs_review: style.yellow, stale: style.red }[status];
  return paint(status.replace("_", " "));
}
