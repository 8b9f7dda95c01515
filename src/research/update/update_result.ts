/** What an update tells the agent: all that its next step needs. */
import { Message, say, type Sentence, tool } from "../../base/message.ts";
import { fitLists, fitValue, type Omitted, shareRows } from "../../base/results/fit.ts";
import { jsonBytes } from "../../base/results/paging.ts";
import { characterCount, plural } from "../../base/text/strings.ts";
import { passagesOf } from "../../pages/index/passages.ts";
import { passageId } from "../../pages/search/passage_id.ts";
import type { Context } from "../../settings/context.ts";
import type { SavedCopy } from "../reading/page_texts.ts";
import { firstPassages, shownIn } from "../reading/shown.ts";
import { MAX_URLS_PER_FETCH } from "../task/fields.ts";
import type { ChangedPage, Changes, Question } from "../task/model.ts";
import type { Task } from "../task/task.ts";

const MOST_URLS_NAMED = 20;
const MOST_NEW_CHARACTERS = 4000;
/** The room that the fields around a page's new passages take. */
const FIELD_BYTES = 50;

interface NewPassage {
  id: string;
  text: string;
}

export interface PageNews extends ChangedPage {
  /** How many passages have a line that the older text lacked. Only for a page that was read. */
  new_passage_count?: number;
  /** The first of them. They count as shown. */
  new_passages?: NewPassage[];
}

export interface UpdateResult extends Omitted {
  research_id: string;
  /** The earlier task, which stays as it is. */
  updates: string;
  added: number;
  removed: number;
  unchanged: number;
  /** How many of the unchanged pages nobody has read since the earlier task. */
  not_read_again: number;
  /** Those that broke a claim come first. */
  changed: PageNews[];
  /** The first few. */
  added_urls: string[];
  removed_urls: string[];
  /** How many entries are neither reviewed nor excluded. */
  open: number;
  broken_claims: { id: string; statement: string }[];
  questions: Omit<Question, "gap">[];
  /** The queries of the earlier screenings, with which the open pages can be screened. */
  screening_queries: string[];
  next_action: Sentence;
}

interface Update {
  changes: Changes;
  /**
   * The texts of each changed page, in order. The earlier task has no text of a page that it
   * screened.
   */
  texts: { newer: SavedCopy; older?: string }[];
  /** The earlier task was on some of the bookmarks, and did not keep how they were chosen. */
  isFixedSubset: boolean;
}

/**
 * The result is shortened here and not by `callTool`, since the ledger must know which passages
 * were shown.
 */
export function updateResult({ pageBytes }: Context, task: Task, update: Update): UpdateResult {
  const weight = ({ page, older }: { page: ChangedPage; older?: string }): number =>
    page.broken_claim_ids.length + Number(older !== undefined);
  const pages = update.changes.changed.map((page, at) => ({ page, ...update.texts[at]! }))
    .sort((a, b) => weight(b) - weight(a));
  const whole = task.read(() => withoutTexts(task, update, pages.map(({ page }) => page)));
  const questions = whole.questions
    .map((question) => fitValue(question, pageBytes * 0.4 / whole.questions.length));
  const head = fitLists({ ...whole, questions }, pageBytes * 0.7);

  const read = pages.slice(0, head.changed.length).filter(({ older }) => older !== undefined);
  const news = read.map(({ newer, older }) => newPassages(newer, older!));
  const shown = shareRows(
    news.map((passages) => firstPassages(passages, MOST_NEW_CHARACTERS)),
    pageBytes - jsonBytes(head) - read.length * FIELD_BYTES,
  );
  task.noteShown(
    read.map(({ newer: { url, sha256, body } }, at) =>
      shownIn({ passages: shown[at], total_characters: characterCount(body) }, {
        sha256,
        inventory_ids: task.queue.entriesFor(url),
      })
    ),
  );
  // These can be judged as they are, so `next` need not show them again.
  const toldInFull = read.filter((_page, at) =>
    news[at]!.length > 0 && shown[at]!.length === news[at]!.length
  );
  task.write(() => {
    for (const id of toldInFull.flatMap(({ newer }) => task.queue.entriesFor(newer.url))) {
      task.queue.setStage(id, "settled");
    }
  });
  const changed = head.changed.map((page, at) => (
    { ...page, new_passage_count: news[at]?.length, new_passages: shown[at] }
  ));
  return { ...head, changed };
}

function newPassages(newer: SavedCopy, older: string): NewPassage[] {
  const linesOf = (text: string): string[] => text.split("\n").map((line) => line.trim());
  const known = new Set(["", ...linesOf(older)]);
  return passagesOf(newer.body).flatMap((span) => {
    const text = newer.body.slice(span.start, span.end);
    // A passage may end in the middle of a long line.
    const isKnown = linesOf(text).every((line) => known.has(line) || older.includes(line));
    return isKnown ? [] : { id: passageId(newer, span), text };
  });
}

function withoutTexts(task: Task, update: Update, changed: ChangedPage[]): UpdateResult {
  const { research_id: updates, added, removed, unchanged, not_read_again } = update.changes;
  const brokenIds = new Set(changed.flatMap(({ broken_claim_ids }) => broken_claim_ids));
  const queries = task.exclusions.all()
    .flatMap((each) => each.kind === "screening" && each.matching > 0 ? each.queries : []);
  const result = {
    research_id: task.id,
    updates,
    added: added.length,
    removed: removed.length,
    unchanged,
    not_read_again,
    changed,
    added_urls: added.slice(0, MOST_URLS_NAMED),
    removed_urls: removed.slice(0, MOST_URLS_NAMED),
    open: task.queue.countOpen(),
    broken_claims: [...brokenIds].map((id) => (
      { id, statement: task.claims.require(id).statement }
    )),
    questions: task.questions.all().map(({ gap: _gap, ...question }) => question),
    screening_queries: [...new Set(queries)],
  };
  return { ...result, next_action: nextAction(task, result, update) };
}

function nextAction(
  task: Task,
  result: Omit<UpdateResult, "next_action">,
  { isFixedSubset }: Update,
): Sentence {
  const { open, questions, not_read_again, screening_queries, updates } = result;
  const unanswered = questions.filter(({ status }) => status !== "answered");
  const conflicts = task.conflicts.all().filter(({ status }) => status === "open");
  const named = (records: { id: string }[]): string => records.map(({ id }) => id).join(", ");
  const fetch = tool("research_fetch", { next: MAX_URLS_PER_FETCH, find: true });
  const save = tool("save_pages", { research_id: updates, max_age_days: 0 });
  const steps = [
    isFixedSubset && "The earlier task kept no filter for its subset, so no bookmark was added.",
    not_read_again > 0 && say`Only saved texts were compared, and
      ${plural(not_read_again, "page has", "pages have")} not been read since. To see their changes,
      call ${save} and update ${updates} again.`,
    open > 0 && `${plural(open, "page is", "pages are")} open.`,
    open > MAX_URLS_PER_FETCH && screening_queries.length > 0 &&
    "A screening with screening_queries may settle most of them.",
    open > 0 &&
    say`Read with ${fetch}; it skips a changed page whose new_passages are all here. Then record, in one
      batch and under the new research_id, a page for each with hits, a screening for the rest,
      unreachable for failed reads, and any answer that the news bears on. Claims that still hold keep their IDs, and need no new record.`,
    unanswered.length > 0 && `Answer ${named(unanswered)} with claims that hold.`,
    conflicts.length > 0 && `Resolve ${named(conflicts)}.`,
    say`${tool("research_finish")} writes the report.`,
  ];
  return Message.join(steps.filter((step) => step !== false), " ");
}
