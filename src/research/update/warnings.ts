/** Tells when a task is due for an update. */
import { say, type Sentence, tool } from "../../base/message.ts";
import type { Context } from "../../settings/context.ts";
import { Task } from "../task/task.ts";
import { lostQuotes } from "./newer_texts.ts";

/** The quote was true to its page when it was recorded, so this is no failure. */
export interface QuoteWarning {
  code: "quote_not_in_newer_text";
  message: Sentence;
  claim_id: string;
  url: string;
  newer_retrieved_at: string;
}

export async function quoteWarnings(context: Context, directory: string): Promise<QuoteWarning[]> {
  using task = Task.open(directory, context.now);
  const quotes = task.read(() =>
    task.claims.all().filter(({ status }) => status === "active").flatMap(({ id, citations }) =>
      citations.map(({ source_id, quote }) => (
        { ...task.sources.require(source_id), quote, claim_id: id }
      ))
    )
  );
  const lost = await lostQuotes(context, quotes);
  return lost.map(({ quoted: { claim_id, url }, newer_retrieved_at }) => ({
    code: "quote_not_in_newer_text",
    message: say`The text of ${url} that was saved on ${newer_retrieved_at.slice(0, 10)} no longer
      has the quote of claim ${claim_id}. ${tool("research_update")} brings the task up to date.`,
    claim_id,
    url,
    newer_retrieved_at,
  }));
}
