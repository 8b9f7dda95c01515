import {
  blockText,
  fileLink,
  inlineText,
  markdownTable,
  webLink,
} from "../../base/text/markdown.ts";
import { blocks, groupDigits, type Part } from "../../base/text/strings.ts";
import { statedConfidence } from "../task/claims.ts";
import type { Citation, Claim, Conflict } from "../task/model.ts";
import { changeNotes, changesLine } from "./changes.ts";
import { cautionLines, outcomeLine, readingLine, screeningNotes } from "./opening.ts";
import type { Outline, QuestionSection } from "./outline.ts";
import type { Fact, ReportedPage } from "./reported_pages.ts";
import { parseHeading } from "./rich_text/parse.ts";
import {
  markdownList as list,
  quoted,
  toInlineMarkdown,
  toMarkdown,
} from "./rich_text/to_markdown.ts";
import * as facts from "./small_print.ts";

/**
 * `report.md`. Text from pages and from the agent is escaped, except for the harmless formatting of
 * the agent's prose.
 */
export function renderMarkdown(outline: Outline): string {
  const { data } = outline;
  const { sections, caveat } = outline.words;
  return blocks(
    opening(outline),
    section(`## ${sections.answers}`, outline.topics.map((topic) => answer(topic, outline))),
    section(`## ${sections.changes}`, [changes(outline)]),
    section(`## ${sections.conflicts}`, data.conflicts.map((at) => conflict(at, outline))),
    section(`## ${sections.open}`, [openMatters(outline)]),
    section(`## ${sections.coverage}`, [coverage(outline)]),
    section(`## ${sections.findings}`, outline.topics.map((topic) => findings(topic, outline))),
    section(`## ${sections.sources}`, [sources(outline)]),
    section(`## ${sections.method}`, [method(outline)]),
    `---\n\n${caveat}\n`,
  );
}

function opening(outline: Outline): string {
  const { words, data: { conclusion } } = outline;
  const cautions = cautionLines(outline);
  return blocks(
    `# ${headingText(outline.title)}`,
    line(words.report, facts.formatTime(conclusion.finished_at)),
    `**${outcomeLine(outline)}**`,
    readingLine(outline),
    outline.suppliedQuotes,
    ...screeningNotes(outline)
      .map(({ finding, queries }) => blocks(finding, list(queries.map(inlineText)))),
    changesLine(outline),
    cautions.length > 0 && quoted(blocks(`**${words.readWithCare}**`, list(cautions))),
    article(conclusion.summary, outline),
    list(outline.concerns.map(({ text }) => `**${text}**`)),
  );
}

function answer({ question, leading, supporting }: QuestionSection, outline: Outline): string {
  const { words } = outline;
  return blocks(
    `### ${headingText(question.question)}`,
    line(`**${words.question[question.status]}**`, inlineText(question.id)),
    question.needs_revision && `*${words.needsRevision}*`,
    question.answer ? article(question.answer, outline) : words.noAnswer,
    question.gap && blocks(`**${words.gap}**`, article(question.gap, outline)),
    ...leading.map((claim) => finding(claim, outline)),
    claimLinks(leading.length > 0 ? words.alsoRestsOn : words.restsOn, supporting, outline),
  );
}

function findings({ question, further }: QuestionSection, outline: Outline): string {
  const claims = further.map((claim) => finding(claim, outline));
  return section(`### ${headingText(question.question)}`, claims);
}

function finding(claim: Claim, outline: Outline): string {
  const { words } = outline;
  return blocks(
    `#### ${claim.id}`,
    claim.status === "retracted" && labelled([words.retracted, claim.retraction ?? ""], outline),
    article(claim.statement, outline),
    line(
      statedConfidence(claim) && `*${words.confidence[claim.confidence]}*`,
      claim.inference && `**${words.inference}**`,
      outline.isDisputed(claim) && `**${words.disputed}**`,
    ),
    ...claim.citations.map((citation) => quotation(citation, outline)),
  );
}

function quotation(citation: Citation, outline: Outline): string {
  const source = outline.source(citation.source_id);
  const attribution = line(
    webLink(source.title?.trim() || source.url, source.url),
    inlineText(facts.dateOf(source, outline)),
    source.body_file ? fileLink(source.id, source.body_file) : source.id,
    ...facts.cautions(source, outline.words).map((caution) => `**${caution}**`),
  );
  return quoted(`${toInlineMarkdown(outline.passages.wordingOf(citation))}\n\n— ${attribution}`);
}

function headingText(text: string): string {
  return toInlineMarkdown(parseHeading(text));
}

function changes(outline: Outline): string {
  const notes = changeNotes(outline);
  if (!notes) return "";
  const { words } = outline;
  const groups = notes.groups.map(({ heading, items }) => {
    const pages = items.map(({ url, title, standing, quoting, broken }) =>
      blocks(
        line(webLink(title, url), standing, claimLinks(words.quotedIn, quoting, outline)),
        broken.length > 0 && `**${words.noLongerSays}**`,
        list(broken.map(({ id, statement }) => article(`${statement} [${id}]`, outline))),
      )
    );
    return section(`### ${heading}`, [list(pages)]);
  });
  const answers = notes.revised.map(({ question, earlier }) =>
    blocks(
      `#### ${headingText(question.question)}`,
      `**${words.earlierAnswer}**`,
      quoted(article(earlier, outline)),
    )
  );
  return blocks(notes.overview, ...groups, section(`### ${words.revisedAnswers}`, answers));
}

function openMatters(outline: Outline): string {
  const { words, data: { conclusion, earlier_limitations } } = outline;
  const points = (texts: string[]): string => list(texts.map((text) => article(text, outline)));
  const gaps = outline.gaps.map(({ question, gap, status }) =>
    blocks(headingText(question), article(gap ?? words.question[status], outline))
  );
  const operations = outline.troubledOperations
    .map((operation) => note(facts.operationNote(operation, words)));
  return blocks(
    section(`### ${words.workLeft}`, [list(outline.workLeft)]),
    section(`### ${words.gaps}`, [list(gaps)]),
    section(`### ${words.limitations}`, [points(conclusion.limitations)]),
    section(`### ${words.earlierLimitations}`, [points(earlier_limitations)]),
    section(`### ${words.failedPages}`, outline.failedPages.map((at) => page(at, outline))),
    section(`### ${words.troubledOperations}`, [list(operations)]),
  ) || words.nothingOpen;
}

function conflict(conflict: Conflict, outline: Outline): string {
  const { id, status, text, claim_ids, resolution } = conflict;
  const { words } = outline;
  const label = status === "resolved" ? words.resolution : words.earlierResolution;
  return blocks(
    `### ${line(id, words.conflict[status])}`,
    article(text, outline),
    list(claim_ids.map((id) => side(outline.claim(id), outline))),
    resolution && blocks(`**${label}**`, article(resolution.text, outline)),
    resolution && claimLinks(words.restsOn, resolution.claim_ids, outline),
  );
}

function side({ id, statement, citations: [first] }: Claim, outline: Outline): string {
  return blocks(claimLink(id), article(statement, outline), first && quotation(first, outline));
}

function coverage(outline: Outline): string {
  const rows = facts.metrics(outline).map(({ label, metric }) => [
    label,
    facts.formatFraction(metric.count, metric.total),
    facts.formatShare(metric),
  ]);
  return markdownTable(outline.words.metricColumns, rows);
}

function sources(outline: Outline): string {
  const groups = outline.pageGroups.map(({ heading, pages }) =>
    section(`### ${heading} (${groupDigits(pages.length)})`, pages.map((at) => page(at, outline)))
  );
  const { words, screenedPages } = outline;
  const screened = section(`### ${words.screenedPages} (${groupDigits(screenedPages.length)})`, [
    ...screeningNotes(outline).map(({ text }) => blockText(text)),
    list(screenedPages.map(({ title, url }) => webLink(title ?? url, url))),
  ]);
  return blocks(...groups, screened) || words.noSources;
}

function page(page: ReportedPage, outline: Outline): string {
  const { words } = outline;
  const tries = page.sources.map((source) =>
    note(
      facts.sourceNote(source, words),
      ...facts.cautions(source, words).map((caution) => `**${caution}**`),
      source.sha256 && `SHA-256 \`${source.sha256}\``,
    )
  );
  return blocks(
    `#### ${webLink(page.title ?? page.url, page.url)}`,
    line(page.standing && `**${words.standing[page.standing]}**`, ...page.remarks),
    page.review?.text && labelled([words.review, page.review.text], outline),
    page.lastTry && labelled([words.lastTry, page.lastTry], outline),
    ...page.review?.citations.map((citation) => quotation(citation, outline)) ?? [],
    claimLinks(words.quotedIn, outline.claimsQuoting(page), outline),
    list([...page.origins.map((fact) => labelled(fact, outline)), ...tries]),
  );
}

function method(outline: Outline): string {
  const { words } = outline;
  const files = facts.dataFiles(outline).map(({ label, path }) => fileLink(label, path));
  return blocks(
    list(facts.methodFacts(outline).map((fact) => labelled(fact, outline))),
    markdownTable(words.budgetColumns, facts.budgetRows(outline)),
    ...facts.methodLists(outline)
      .map(({ heading, notes }) => section(`### ${heading}`, [list(notes.map((at) => note(at)))])),
    words.dataFiles + words.colon + line(...files),
  );
}

function note({ particulars, text, files }: facts.Note, ...more: Part[]): string {
  const links = files.map(({ label, path }) => fileLink(label, path));
  const heading = line(...particulars.map(inlineText), ...more, ...links);
  return text ? `${heading}\\\n${blockText(text)}` : heading;
}

/** The colon stays outside the stars: CommonMark does not close bold between `：` and a letter. */
function labelled([label, value]: Fact, { words }: Outline): string {
  return `**${label}**${words.colon}${blockText(value)}`;
}

function claimLink(id: string): string {
  return `[${id}](#${id})`;
}

function claimLinks(label: string, ids: string[], { words }: Outline): Part {
  return ids.length > 0 && label + words.colon + ids.map(claimLink).join(words.comma);
}

/** A heading and its blocks, or nothing where there are none. */
function section(heading: string, content: string[]): string {
  const body = content.filter(Boolean).join("\n\n");
  return body && `${heading}\n\n${body}`;
}

function article(markdown: string, outline: Outline): string {
  return toMarkdown(outline.prose(markdown));
}

function line(...parts: Part[]): string {
  return parts.filter(Boolean).join(" · ");
}
