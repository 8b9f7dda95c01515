import { posix } from "node:path";
import { blockQuote, blockText, fileLink, inlineText, webLink } from "../base/text/markdown.ts";
import { blocks, lines } from "../base/text/strings.ts";
import { isPartial } from "../pages/store/saved_text.ts";
import { type Citation, claimKey, type Evidence, type PageRecord } from "./record.ts";

/** Links a label to a file that is named from the Wiki's folder. */
type Link = (label: string, name: string) => string;

export function copyName(pageId: string): string {
  return `pages/${pageId}.md`;
}

/** A revision's own rendering. Its links lead to the revisions that it was written against. */
export function renderRevision(record: PageRecord): string {
  const targets = record.links.map(({ markdown }) => markdown.path);
  return render(record, "../..", targets);
}

/** The rendering under the page's stable name. Its links lead to the current pages. */
export function renderCopy(record: PageRecord): string {
  return render(record, "..", record.links.map(({ page_id }) => copyName(page_id)));
}

function render(record: PageRecord, toRoot: string, linkTargets: string[]): string {
  const { page, previous, revision } = record;
  const link: Link = (label, name) => fileLink(label, posix.join(toRoot, name));
  const related = record.links.map(({ title, relation }, at) =>
    `- ${link(title, linkTargets[at]!)}: ${inlineText(relation)}`
  );
  const markdown = blocks(
    `# ${inlineText(page.title)}`,
    [
      page.kind === "topic" ? "Topic" : "Entity",
      `revision ${revision}`,
      record.updated_at.slice(0, 10),
      `reviewed by ${inlineText(page.review.reviewer)} (${page.review.method})`,
      link("all pages", "index.md"),
    ].join(" · "),
    ...sectionBlocks(record),
    related.length > 0 && blocks("## Related pages", lines(...related)),
    "## Evidence",
    ...record.evidence.flatMap((evidence, at) => evidenceBlocks(evidence, at + 1, link)),
    "## This revision",
    `**Change:** ${blockText(record.change_note)}`,
    `**Review:** ${blockText(page.review.note)}`,
    previous && `**Previous:** ${link(`revision ${previous.revision}`, previous.markdown.path)}`,
  );
  return `${markdown}\n`;
}

function sectionBlocks({ page, evidence }: PageRecord): string[] {
  const keys = evidence.map(claimKey);
  return page.sections.flatMap(({ heading, text, claims }) => {
    // GitHub and Obsidian spell the anchor of a heading alike only when it is one word.
    const links = claims.map((claim) => keys.indexOf(claimKey(claim)) + 1)
      .map((number) => `[E${number}](#e${number})`);
    return [`## ${inlineText(heading)}`, blockText(text), `Evidence: ${links.join(", ")}`];
  });
}

function evidenceBlocks(evidence: Evidence, number: number, link: Link): string[] {
  const { statement, confidence, inference, claim_id, research_id, citations } = evidence;
  return [
    `### E${number}`,
    blockText(statement),
    `*Claim ${claim_id} of ${research_id}: ${confidence} confidence` +
    `${inference ? ", an inference" : ""}.*`,
    ...citations.map((citation) =>
      `${blockQuote(citation.quote)}\n>\n> — ${attribution(citation, link)}`
    ),
  ];
}

function attribution(citation: Citation, link: Link): string {
  const { title, url, provider, retrieved_at, files } = citation;
  return [
    webLink(title?.trim() || url, url),
    citation.evidence_kind === "external_report" && "**secondary: an external report**",
    citation.origin === "supplied" && "**supplied text, not fetched by bookmark-research**",
    inlineText(`${provider} ${retrieved_at.slice(0, 10)}`),
    citation.text_age,
    isPartial(citation.caveats ?? []) && "only a part of the page was saved",
    citation.caveats?.includes("archived_copy") && "archived copy",
    link("saved text", files.text.path),
    files.manifest && link("manifest", files.manifest.path),
    files.response && link("reply", files.response.path),
  ].filter(Boolean).join(" · ");
}
