import { fitTexts } from "../../base/results/fit.ts";
import { jsonBytes } from "../../base/results/paging.ts";
import { characterCount, clip, sliceCharacters } from "../../base/text/strings.ts";
import type { FetchResult } from "./fetch_result.ts";

const MIN_TEXT_BYTES = 500;
const LABEL_CHARACTERS = [2000, 500, 150, 60];

const NOTES = {
  clipped: "Long URLs and titles are clipped to fit; pages are in the order asked for.",
  reply: "A reply too large to show has result_omitted. If it was saved, it is response.json " +
    "beside the attempt's manifest.",
  unsaved: "Some text was shortened and is not in the archive, so read_archive cannot go on from " +
    "next_offset. Ask for fewer URLs, or raise max_characters.",
};

/**
 * Cuts each text to `maxCharacters`, and the whole to `maxBytes`.
 * Texts shrink first, then raw replies go, and last URLs and titles are clipped.
 */
export function fitFetch(
  whole: FetchResult,
  { maxCharacters = Infinity, maxBytes = Infinity },
): FetchResult {
  const texts = whole.pages.map(({ text }) => sliceCharacters(text ?? "", 0, maxCharacters));
  const frameBytes = maxBytes - jsonBytes(NOTES) - texts.filter(Boolean).length * MIN_TEXT_BYTES;

  const bare = withoutReplies(withTexts(whole, texts.map(() => "")));
  let frame = bare;
  for (const limit of LABEL_CHARACTERS) {
    if (jsonBytes(frame) > frameBytes) frame = clipLabels(bare, limit);
  }
  const isClipped = frame !== bare;
  frame = restoreReplies(frame, whole, frameBytes);

  const fitted = withTexts(frame, fitTexts(texts, maxBytes - jsonBytes(NOTES) - jsonBytes(frame)));
  const note = [
    isClipped && NOTES.clipped,
    fitted.attempts.some(({ result_omitted }) => result_omitted) && NOTES.reply,
    fitted.pages.some((page) => page.next_offset !== null && !page.body_path) && NOTES.unsaved,
  ].filter(Boolean).join(" ");
  return { ...fitted, ...note && { note } };
}

function withTexts(result: FetchResult, texts: string[]): FetchResult {
  const pages = result.pages.map((page, at) => {
    if (page.text === null) return page;
    const shown = characterCount(texts[at]!);
    return { ...page, text: texts[at]!, next_offset: shown < page.total_characters ? shown : null };
  });
  return { ...result, pages };
}

function withoutReplies(whole: FetchResult): FetchResult {
  const attempts = whole.attempts.map(({ result, ...attempt }) =>
    result === undefined ? attempt : { ...attempt, result_omitted: true as const }
  );
  return { ...whole, attempts };
}

/** A reply is shown untouched or not at all. */
function restoreReplies(frame: FetchResult, whole: FetchResult, maxBytes: number): FetchResult {
  let room = maxBytes - jsonBytes(frame);
  const attempts = frame.attempts.map((attempt, at) => {
    const { result } = whole.attempts[at]!;
    if (result === undefined || jsonBytes(result) > room) return attempt;
    room -= jsonBytes(result);
    const { result_omitted: _omitted, ...rest } = attempt;
    return { ...rest, result };
  });
  return { ...frame, attempts };
}

function clipLabels(result: FetchResult, limit: number): FetchResult {
  const short = (label: string): string => clip(label, limit);
  return {
    ...result,
    pages: result.pages.map((page) => ({
      ...page,
      url: short(page.url),
      returned_url: page.returned_url && short(page.returned_url),
      title: page.title && short(page.title),
      provider_author: page.provider_author && short(page.provider_author),
      provider_published_at: page.provider_published_at && short(page.provider_published_at),
    })),
    attempts: result.attempts.map((attempt) => ({ ...attempt, urls: attempt.urls.map(short) })),
    unresolved_urls: result.unresolved_urls.map(short),
  };
}
