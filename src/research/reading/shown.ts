/** What a result shows of a text, and how that is entered in the task's ledger. */
import { hashJson } from "../../base/hash.ts";
import type { TextPage } from "../../base/results/paging.ts";
import { characterCount } from "../../base/text/strings.ts";
import { charactersNamed } from "../../pages/search/passage_id.ts";
import type { FoundPassage } from "../../pages/search/passages.ts";
import type { Caveat } from "../../pages/store/saved_text.ts";
import type { Source } from "../task/model.ts";
import { caveatsOfSource } from "../task/sources.ts";
import type { Part, ShownText } from "../task/store/ledger.ts";

/** A stretch of the text, or with `find` its best passages and how many match in all. */
export interface Excerpt extends Partial<TextPage> {
  hits?: number;
  passages?: FoundPassage[];
}

/** A source without paths and hashes. A saved page that is not yet in the task has no `id`. */
export interface BriefSource extends Pick<Source, "url" | "title" | "retrieved_at"> {
  id?: string;
  /** Why there is no text. */
  extraction_status?: string;
  caveats?: Caveat[];
}

/** Where no passage matches, this much of the opening still tells what the page is. */
export const GLIMPSE_CHARACTERS = 300;

export function briefOf(source: Source): BriefSource & { id: string } {
  const { id, url, title, retrieved_at, sha256, extraction_status } = source;
  const caveats = caveatsOfSource(source);
  return {
    ...{ id, url, title, retrieved_at },
    ...sha256 === null && { extraction_status },
    ...caveats.length > 0 && { caveats },
  };
}

/** The first passages that hold at most so many characters together, and at least one. */
export function firstPassages<Passage extends { text: string }>(
  passages: Passage[],
  characters: number,
): Passage[] {
  let used = 0;
  return passages.filter(({ text }, at) =>
    (used += characterCount(text)) <= characters || at === 0
  );
}

/** The ledger's entry for an excerpt whose `text`, if it has one, begins at `offset`. */
export function shownIn(
  { text = "", passages = [], total_characters, hits }: Partial<TextPage> & {
    hits?: number;
    passages?: Omit<FoundPassage, "heading">[];
  },
  { sha256, inventory_ids, find }: Pick<ShownText, "sha256" | "inventory_ids"> & {
    find?: string[];
  },
  offset = 0,
): ShownText {
  const found = passages.map((passage): Part => {
    const [start, end] = charactersNamed(sha256, passage.id)!;
    // A passage may have been clipped to fit the result.
    return [start, Math.min(end, start + characterCount(passage.text))];
  });
  return {
    sha256,
    parts: [[offset, offset + characterCount(text)], ...found],
    length: total_characters,
    searched: found.length > 0,
    ...find && { matched: { [hashJson(find.toSorted()).slice(0, 12)]: hits !== 0 } },
    inventory_ids,
  };
}
