/** Reads the passages that a search has found out of their text. */
import type { Database } from "../../base/storage/sqlite.ts";
import { fold } from "../../base/text/fold.ts";
import { stretchAround } from "../../base/text/snippet.ts";
import { piecesOf } from "../../base/text/terms.ts";
import { loadText } from "../index/lookup.ts";
import type { Passage } from "../index/passages.ts";
import { passageId, type Span } from "./passage_id.ts";

/** Only text without any space or stop makes a passage longer than this. A part of it is shown. */
const LONGEST_SHOWN = { length: 2000, lead: 500 };

export interface FoundPassage {
  id: string;
  heading: string | null;
  /** Exactly as it stands in the saved text. */
  text: string;
}

/** Some passages of one text, by their rows in the index; `undefined` if the text is damaged. */
export function readPassages(
  index: Database,
  textId: number,
  rows: number[],
  queries: string[],
): FoundPassage[] | undefined {
  const text = loadText(index, textId);
  return text &&
    rows.flatMap((row) => index.all<Passage>("SELECT * FROM passages WHERE id = ?", row))
      .map((passage) => {
        const span = shownPart(text.body, passage, queries);
        const { heading } = passage;
        return { id: passageId(text, span), heading, text: text.body.slice(span.start, span.end) };
      });
}

function shownPart(body: string, { start, end }: Span, queries: string[]): Span {
  if (end - start <= LONGEST_SHOWN.length) return { start, end };
  const words = queries.flatMap((query) => piecesOf(fold(query))).map(({ text }) => text);
  const part = stretchAround(body.slice(start, end), words, LONGEST_SHOWN);
  const from = body.indexOf(part, start);
  return { start: from, end: from + part.length };
}
