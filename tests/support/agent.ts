import type { PassageResults } from "../../src/finding/search_passages.ts";
import type { FetchedSource, FetchResult } from "../../src/research/operations/fetch_result.ts";
import type { BatchResult } from "../../src/research/records/record.ts";
import type { FinishResult } from "../../src/research/report/finish.ts";
import type { FinalStatus } from "../../src/research/task/model.ts";
import type { Call } from "./call.ts";

export const QUESTION = { id: "q1", question: "What does each page say?" };

/** A {@link Call} through the MCP client of `Sandbox.mcp`. A failed read is still a result. */
export function overMcp(client: {
  attempt(tool: string, args: object): Promise<{ isError: boolean; result: object }>;
}): Call {
  return async (tool, args) => {
    const { result } = await client.attempt(tool, args);
    if ("error" in result) throw new Error(`${tool} was refused: ${result.error}`);
    return result;
  };
}

/**
 * Does what the Skill tells a model to do, and quotes only text that a result has shown it. Every
 * call that it makes can be sent twice.
 *
 * @example
 * const { research_id } = await call("research_start", { brief, questions: [QUESTION], urls });
 * const agent = new ScriptedAgent(call, research_id);
 * await agent.readAll();
 * await agent.finish("completed");
 */
export class ScriptedAgent {
  /** The claims that the task has acknowledged, by ID. */
  readonly quotes = new Map<string, string>();
  #steps = 0;

  constructor(
    private readonly call: Call,
    readonly researchId: string,
    private readonly name = "agent",
  ) {}

  async readAll({ retry = false } = {}): Promise<void> {
    while (await this.readNext({ retry }) > 0);
  }

  /** One fetch and one batch that reviews it. Gives the number of entries left. */
  async readNext({ retry = false } = {}): Promise<number> {
    const operation_id = `${this.name}-${++this.#steps}`;
    const request = { operation_id, question_id: QUESTION.id, next: 8, retry };
    const fetched = await this.#use<FetchResult>("research_fetch", request);
    if (fetched.status === "pending") {
      const text = "The server died during this read.";
      await this.#record(operation_id, [{ kind: "interruption", operation_id, text }]);
      return await this.readNext({ retry });
    }
    const byUrl = Map.groupBy(fetched.sources.filter(({ url }) => url), ({ url }) => url);
    await this.#record(operation_id, [...byUrl.values()].flatMap(review));
    return fetched.remaining_entries;
  }

  /** Records each saved page that matches, by its best passage, and screens out the rest. */
  async screen(queries: string[]): Promise<void> {
    for (let offset: number | null = 0; offset !== null;) {
      const request = { queries, per_page: 1, limit: 20, offset };
      const found: PassageResults = await this.#use("search_passages", request);
      const entries = found.pages.map(({ url, passages: [best] }) => ({
        kind: "page",
        url,
        outcome: "relevant",
        claims: [{ statement: "It says so.", question_ids: [QUESTION.id], passage_id: best!.id }],
      }));
      const results = await this.#record(`${this.name}-${++this.#steps}`, entries);
      for (const { index, claim_ids } of results) {
        this.quotes.set(claim_ids![0]!, found.pages[index]!.passages[0]!.text);
      }
      offset = found.next_offset;
    }
    const screening = { kind: "screening", queries, text: "These are the subject's names." };
    await this.#record(`${this.name}-${++this.#steps}`, [screening]);
  }

  async finish(status: FinalStatus): Promise<FinishResult> {
    const claim_ids = [...this.quotes.keys()].slice(0, 100);
    const answer = { question_id: QUESTION.id, answer: "Each has its own subject.", claim_ids };
    await this.#record(`${this.name}-${++this.#steps}`, [{ kind: "answer", ...answer }]);
    return await this.#use("research_finish", { status, summary: "The pages were read." });
  }

  async #record(batch_id: string, entries: Entry[]): Promise<Recorded[]> {
    if (entries.length === 0) return [];
    const { results } = await this.#use<BatchResult>("research_record", { batch_id, entries });
    for (const { index, kind, id } of results) {
      if (kind === "claim") this.quotes.set(id!, entries[index]!.citations![0]!.quote);
    }
    return results;
  }

  async #use<Result>(tool: string, args: object): Promise<Result> {
    return await this.call(tool, { research_id: this.researchId, ...args }) as Result;
  }
}

type Recorded = BatchResult["results"][number] & { claim_ids?: string[] };

interface Entry {
  kind: string;
  citations?: { source_id: string; quote: string }[];
  [field: string]: unknown;
}

/** The entries that settle one URL, given every attempt at it. */
function review(attempts: FetchedSource[]): Entry[] {
  const { id: source_id, text, inventory_ids = [] } = attempts.find(({ text }) => text) ??
    attempts[0]!;
  const reviewEntries = (fields: object): Entry[] =>
    inventory_ids.map((inventory_id) => ({ kind: "inventory_review", inventory_id, ...fields }));
  if (!text) return reviewEntries({ disposition: "blocked", text: "No reader could open it." });

  const quote = text.match(/[^.\n]{12,200}\./)![0].trim();
  const citations = [{ source_id, quote }];
  return [
    { kind: "source_review", source_id, verdict: "accepted", text: "It is the bookmarked page." },
    { kind: "claim", ref: source_id, question_id: QUESTION.id, statement: quote, citations },
    ...reviewEntries({
      disposition: "reviewed",
      text: "Read, and its subject noted.",
      question_ids: [QUESTION.id],
      source_ids: [source_id],
      claim_ids: [`@${source_id}`],
    }),
  ];
}
