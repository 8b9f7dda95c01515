/** What a fetch shows of its texts: their openings, or with `find` the passages that match. */
import { fitTexts, shareRows } from "../../base/results/fit.ts";
import { jsonBytes } from "../../base/results/paging.ts";
import { characterCount, sliceCharacters } from "../../base/text/strings.ts";
import { type FoundPassage, matchingPassages } from "../../pages/search/passages.ts";
import type { Context } from "../../settings/context.ts";
import { textAgeOf } from "../../web/read/text_age.ts";
import { withAllTexts } from "../evidence_index.ts";
import type { Source } from "../task/model.ts";
import type { Task } from "../task/task.ts";
import { type Excerpt, firstPassages, GLIMPSE_CHARACTERS, shownIn } from "./shown.ts";

/** The room that a preview's fields take, apart from its text and its passages. */
const FIELD_BYTES = 140;

export type Preview = Excerpt & { text_age?: string };

export interface PreviewRequest {
  preview_characters: number;
  find?: string[];
}

/** The preview of each source that has text, by its ID. What they show is entered in the ledger. */
export async function showPreviews(
  context: Context,
  task: Task,
  sources: Source[],
  { preview_characters, find, maxBytes }: PreviewRequest & { maxBytes: number },
): Promise<Map<string, Preview>> {
  const readable = sources.flatMap((source) => {
    const whole = task.texts.read(source);
    return whole ? [{ source, whole }] : [];
  });
  const matches = find &&
    await withAllTexts(
      context,
      (index) => readable.map(({ source }) => matchingPassages(index, source.sha256!, find) ?? []),
    );
  const length = find ? Math.min(preview_characters, GLIMPSE_CHARACTERS) : preview_characters;
  const room = maxBytes - readable.length * FIELD_BYTES;
  const openings = fitTexts(
    readable.map(({ whole }, at) => matches?.[at]?.length ? "" : sliceCharacters(whole, 0, length)),
    room,
  );
  const wanted = (found: FoundPassage[]): FoundPassage[] =>
    preview_characters > 0 ? firstPassages(found, preview_characters) : [];
  const passages = shareRows(matches?.map(wanted) ?? [], room - jsonBytes(openings));

  const previews = readable.map(({ source, whole }, at): Preview => {
    const [text, hits] = [openings[at]!, matches?.[at]?.length];
    return {
      ...!hits && { text, next_offset: text.length < whole.length ? characterCount(text) : null },
      ...matches && { hits, passages: passages[at] },
      total_characters: characterCount(whole),
      text_age: textAgeOf(source),
    };
  });
  task.noteShown(
    readable.map(({ source: { sha256, inventory_ids } }, at) =>
      shownIn(previews[at]!, { sha256: sha256!, inventory_ids, find })
    ),
  );
  return new Map(readable.map(({ source }, at) => [source.id, previews[at]!]));
}
