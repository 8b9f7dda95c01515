/**
 * The `page` record judges a page and adds its claims. It does the work of a `source_review` and an
 * `inventory_review`.
 */
import { UserError } from "../../base/errors.ts";
import { Message, say, type Sentence, tool } from "../../base/message.ts";
import type { Database } from "../../base/storage/sqlite.ts";
import { clip } from "../../base/text/strings.ts";
import { pagesWithText, textIdOf } from "../../pages/index/lookup.ts";
import { passagesOf } from "../../pages/index/passages.ts";
import { isTrivialQuote } from "../../pages/quotes.ts";
import { charactersNamed, spanIn } from "../../pages/search/passage_id.ts";
import { whyNotLive } from "../checks/rules.ts";
import { copyIntoTask } from "../reading/copy.ts";
import { type PageText, textsOf } from "../reading/page_texts.ts";
import { byRef, questionsOf } from "../task/claims.ts";
import type { Claim, Source } from "../task/model.ts";
import { addSource } from "../task/sources.ts";
import type { Task } from "../task/task.ts";
import { addClaim, requireQuote, reviewSource, saveReview } from "./evidence.ts";
import type { Fields } from "./schema.ts";

type PageClaim = Fields<"page">["claims"][number];

export interface RecordedPage {
  /** The source that holds the page's text. */
  id: string;
  /** The IDs of the new claims, in order. */
  claim_ids: string[];
  /** How many other entries it settled, since they have the same text. */
  same_text?: number;
}

export function recordPage(task: Task, page: Fields<"page">, index: Database): RecordedPage {
  const { outcome, claims } = page;
  const text = shownText(task, index, page);
  const quotes = quotesOf(task, text, claims);
  const earlier = text.source && outcome !== "wrong_page" ? earlierClaims(task, text.source) : [];
  assertFits(page, earlier);
  const source = judge(task, text, page);
  const added = claims.map(({ passage_id: _id, quote: _quote, ...claim }, at) =>
    addClaim(task, { ...claim, citations: [{ source_id: source.id, quote: quotes[at]! }] })
  );

  const twins = sameTextElsewhere(task, index, source).map((twin) => judge(task, twin, page));
  for (const judged of [source, ...twins]) {
    reviewEntries(task, judged, page, [...earlier, ...added]);
  }
  const same_text = new Set(twins.flatMap(({ inventory_ids }) => inventory_ids)).size;
  return { id: source.id, claim_ids: added.map(({ id }) => id), ...same_text && { same_text } };
}

/** The text of the URL that the record speaks of: the one that it cites, else the newest shown. */
function shownText(task: Task, index: Database, { url, claims }: Fields<"page">): PageText {
  const texts = textsOf(task, index, url);
  if (texts.length === 0) throw withoutText(task, url);
  for (const text of texts) noteFoundPassages(task, text, claims);
  const shown = texts.filter(({ sha256 }) => task.ledger.wasShown(sha256));
  const isCited = ({ sha256 }: PageText): boolean =>
    claims.some(({ passage_id = "" }) => charactersNamed(sha256, passage_id));
  if (shown.length > 0) return shown.find(isCited) ?? shown[0]!;
  throw new UserError(
    say`This task never showed you the text of ${clip(url, 200)}. Read it first, with
      ${tool("research_source", { url: true })}, or ${
      tool("search_passages", { research_id: task.id })
    }.`,
  );
}

function withoutText(task: Task, url: string): UserError {
  const named = clip(url, 200);
  return new UserError(
    task.queue.entriesFor(url).length === 0
      ? `${named} is not a URL of this task, and has no saved text. Give the URL as a result gave it.`
      : say`${named} has no saved text. Read it with ${tool("research_fetch")}. If that fails, an
        unreachable record settles it.`,
  );
}

/**
 * A search that names no task leaves nothing in the ledger. But only a search tells where the
 * passages of a text begin and end, so the exact ID of one shows that it was returned.
 */
function noteFoundPassages(task: Task, text: PageText, claims: PageClaim[]): void {
  const { sha256, body } = text;
  for (const { passage_id = "" } of claims) {
    const span = spanIn(text, passage_id);
    const part = span && charactersNamed(sha256, passage_id);
    if (!part || task.ledger.covers(sha256, part)) continue;
    if (!passagesOf(body).some(({ start, end }) => start === span.start && end === span.end)) {
      continue;
    }
    task.ledger.note({ sha256, parts: [part], searched: true, inventory_ids: [] });
  }
}

/** Names every bad claim, so that the page has to be sent only once more. */
function quotesOf(task: Task, text: PageText, claims: PageClaim[]): string[] {
  const problems: Sentence[] = [];
  const quotes = claims.map((claim, at) => {
    try {
      return quoteOf(task, text, claim);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      problems.push(say`${claim.ref ? `@${claim.ref}` : `claims[${at}]`}: ${error.sentence}`);
      return "";
    }
  });
  if (problems.length > 0) throw new UserError(Message.join(problems.slice(0, 5), " "));
  return quotes;
}

function quoteOf(task: Task, text: PageText, { passage_id, quote }: PageClaim): string {
  const passage = passage_id === undefined ? undefined : passageOf(task, text, passage_id);
  const cited = quote ?? passage;
  if (cited === undefined) throw new UserError("Give a passage_id or a quote.");
  if (isTrivialQuote(cited)) {
    throw new UserError(
      `The quote ${JSON.stringify(clip(cited, 100))} is too short to mean anything. ` +
        "Quote the words that bear out the statement.",
    );
  }
  const fault = `The quote is not in ${
    passage === undefined ? "the page's text" : "that passage"
  }.`;
  return requireQuote(passage ?? text.body, cited, fault);
}

function passageOf(task: Task, text: PageText, id: string): string {
  const span = spanIn(text, id);
  if (!span) {
    throw new UserError(
      `${id} is no passage of this page's text. Use an ID that was returned with this URL, or a quote.`,
    );
  }
  if (!task.ledger.covers(text.sha256, charactersNamed(text.sha256, id)!)) {
    throw new UserError(`You were never shown ${id}. Use an ID as it was returned, or a quote.`);
  }
  return text.body.slice(span.start, span.end).trim();
}

/** Accepts or rejects a text, which first becomes a source if it is not one. */
function judge(task: Task, text: PageText, page: Fields<"page">): Source {
  const question_id = page.claims[0]?.question_ids?.[0] ?? task.questions.all()[0]!.id;
  const { id: source_id } = text.source ??
    addSource(task, copyIntoTask(task, text.saved, { operation_id: null, question_id }));
  const verdict = page.outcome === "wrong_page" ? "rejected" : "accepted";
  return reviewSource(task, { source_id, verdict, text: page.text ?? "" });
}

/** A second record of a page adds to the live claims of the first. */
function earlierClaims(task: Task, { inventory_ids: [entryId], sha256 }: Source): Claim[] {
  const ids = entryId === undefined ? [] : task.reviews.find(entryId)?.claim_ids ?? [];
  return ids.map((id) => task.claims.require(id)).filter((claim) =>
    !whyNotLive(task, claim) &&
    claim.citations.some(({ source_id }) => task.sources.require(source_id).sha256 === sha256)
  );
}

function assertFits({ outcome, claims }: Fields<"page">, earlier: Claim[]): void {
  if (outcome !== "relevant" && claims.length > 0) {
    throw new UserError(`Only a relevant page has claims, and this one is ${outcome}.`);
  }
  if (outcome === "relevant" && claims.length + earlier.length === 0) {
    throw new UserError("A relevant page needs a claim. Without one, it is nothing_relevant.");
  }
  if (outcome === "nothing_relevant" && earlier.length > 0) {
    const names = earlier.map(byRef).join(", ");
    throw new UserError(`This page backs the claims ${names}. Retract them first.`);
  }
}

/** The same text under the URLs of other entries that are still open, or were only screened. */
function sameTextElsewhere(task: Task, index: Database, source: Source): PageText[] {
  const textId = textIdOf(index, source.sha256!);
  const isOpen = (entryId: string): boolean => {
    const review = task.reviews.find(entryId);
    return !review || review.disposition === "blocked" || review.reason_code === "screened";
  };
  return (textId === undefined ? [] : pagesWithText(index, textId)).flatMap(({ url }) => {
    const entryId = task.queue.entriesFor(url).find(isOpen);
    if (entryId === undefined || source.inventory_ids.includes(entryId)) return [];
    const texts = textsOf(task, index, task.inventory.require(entryId).original_url);
    return texts.find(({ sha256 }) => sha256 === source.sha256) ?? [];
  });
}

function reviewEntries(task: Task, source: Source, page: Fields<"page">, claims: Claim[]): void {
  const { outcome, text = "" } = page;
  const questions = outcome === "relevant"
    ? claims.flatMap(questionsOf)
    : task.questions.all().map(({ id }) => id);
  const verdict = outcome === "wrong_page"
    ? { disposition: "excluded" as const, reason_code: "non_content" as const }
    : { disposition: "reviewed" as const, question_ids: [...new Set(questions)] };
  const evidence = { source_ids: [source.id], claim_ids: claims.map(({ id }) => id) };
  for (const inventory_id of source.inventory_ids) {
    saveReview(task, { inventory_id, outcome, text, ...verdict, ...evidence });
  }
}
