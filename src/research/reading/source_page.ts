/** Answers `research_source`. It shortens its own result, since the ledger must know what was shown. */
import { UserError } from "../../base/errors.ts";
import { argument, say, tool } from "../../base/message.ts";
import { firstRows, fitTextPage, fitValue } from "../../base/results/fit.ts";
import { jsonBytes, pageOfText, type PageRequest } from "../../base/results/paging.ts";
import { characterCount } from "../../base/text/strings.ts";
import { type FoundPassage, matchingPassages } from "../../pages/search/passages.ts";
import type { Context } from "../../settings/context.ts";
import { withAllTexts } from "../evidence_index.ts";
import type { Source } from "../task/model.ts";
import type { Task } from "../task/task.ts";
import { type PageText, textsOf } from "./page_texts.ts";
import {
  briefOf,
  type BriefSource,
  type Excerpt,
  firstPassages,
  GLIMPSE_CHARACTERS,
  shownIn,
} from "./shown.ts";

export interface SourceRequest extends PageRequest {
  source_id?: string;
  url?: string;
  find?: string[];
  detail?: "brief" | "full";
}

export interface SourcePage extends Excerpt {
  source: Source | BriefSource;
}

/** With `find`, `offset` and `next_offset` count matching passages, best first. */
export async function sourcePage(
  context: Context,
  task: Task,
  request: SourceRequest,
): Promise<SourcePage> {
  const { find, offset } = request;
  const text = await chosenText(context, task, request);
  const { sha256, body } = text;
  const source = fitValue(describe(text, request), context.pageBytes / 4);
  const maxBytes = context.pageBytes - jsonBytes({ source });
  const matches = find &&
    await withAllTexts(context, (index) => matchingPassages(index, sha256, find) ?? []);
  const stretch = matches ? { offset: 0, limit: GLIMPSE_CHARACTERS } : request;
  const excerpt = matches?.length
    ? { ...pageOfPassages(matches, request, maxBytes), total_characters: characterCount(body) }
    : {
      ...fitTextPage(pageOfText(body, stretch), { maxBytes, offset: stretch.offset }),
      ...matches && { hits: 0, passages: [], next_offset: null },
    };
  const inventory_ids = text.source?.inventory_ids ?? task.queue.entriesFor(text.saved!.url);
  task.noteShown([shownIn(excerpt, { sha256, inventory_ids, find }, matches ? 0 : offset)]);
  return { source, ...excerpt };
}

async function chosenText(
  context: Context,
  task: Task,
  { source_id, url }: SourceRequest,
): Promise<PageText> {
  if ((source_id === undefined) === (url === undefined)) {
    throw new UserError(say`Give exactly one of ${argument("source_id")} and ${argument("url")}.`);
  }
  if (source_id !== undefined) {
    const source = task.read(() => task.sources.require(source_id));
    return { body: task.texts.require(source), sha256: source.sha256!, source };
  }
  const [text] = await withAllTexts(context, (index) => textsOf(task, index, url!), {
    except: task,
  });
  if (text) return text;
  throw new UserError(say`${url!} has no saved text. Read it with ${tool("research_fetch")}.`);
}

function describe({ source, saved }: PageText, { detail }: SourceRequest): Source | BriefSource {
  if (source) return detail === "brief" ? briefOf(source) : source;
  const { url, title, retrieved_at, caveats } = saved;
  return { url, title, retrieved_at, ...caveats.length > 0 && { caveats } };
}

function pageOfPassages(
  matches: FoundPassage[],
  { offset, limit }: PageRequest,
  maxBytes: number,
): Excerpt {
  const passages = firstRows(firstPassages(matches.slice(offset), limit), maxBytes);
  const end = offset + passages.length;
  return { hits: matches.length, passages, next_offset: end < matches.length ? end : null };
}
