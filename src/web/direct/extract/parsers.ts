import PQueue from "p-queue";
import { WorkerClient, workerUrl } from "../../../base/threads.ts";
import type { Context } from "../../../settings/context.ts";
import { kindOf } from "../kind.ts";
import { LIMITS } from "../limits.ts";
import type { Document, Extraction } from "./page.ts";

/** More parsers than this would outrun the pace of requests, and only cost memory. */
const MOST_PARSERS = 4;

/** A parser stops by itself at its time limit. One that is silent for longer is out of memory. */
const GRACE_SECONDS = 5;

type Parser = WorkerClient<Document, Extraction>;

/** The text of a page's bytes. It needs no network, and works while direct reading is off. */
export function extractPage(context: Context, document: Document): Promise<Extraction> {
  return context.resources.use(Parsers, context).extract(document, { signal: context.signal });
}

/** Workers without permissions, one for each core, which are started as they are needed. */
export class Parsers implements Disposable {
  readonly #queue = new PQueue({
    concurrency: Math.min(navigator.hardwareConcurrency, MOST_PARSERS),
  });
  readonly #all = new Set<Parser>();
  readonly #idle: Parser[] = [];

  async extract(
    document: Document,
    { signal, priority }: { signal: AbortSignal; priority?: number },
  ): Promise<Extraction> {
    const kind = kindOf(document.contentType ?? "", document.bytes);
    if (!kind) return { problem: "unsupported_type" };
    if (kind === "pdf" && (document.cut || document.bytes.length > LIMITS.pdfBytes)) {
      return { problem: "too_large" };
    }
    return await this.#queue.add(() => this.#parse(document), { signal, priority });
  }

  /** Resolves once fewer than `count` pages are waiting for a parser. */
  hasFewerWaiting(count: number): Promise<void> {
    return this.#queue.onSizeLessThan(count);
  }

  async #parse(document: Document): Promise<Extraction> {
    // The parser gives up reading as soon as it is loaded, and so has no permission left.
    const parser: Parser = this.#idle.pop() ??
      new WorkerClient(workerUrl("sandbox"), { read: "inherit" });
    this.#all.add(parser);
    const silence = AbortSignal.timeout((LIMITS.parseSeconds + GRACE_SECONDS) * 1000);
    const extraction = await parser.ask(document, silence).catch((error): Extraction => {
      if (silence.aborted) return { problem: "too_complex" };
      throw error;
    });
    if ("problem" in extraction && extraction.problem === "too_complex") {
      this.#all.delete(parser);
      parser[Symbol.dispose]();
    } else this.#idle.push(parser);
    return extraction;
  }

  [Symbol.dispose](): void {
    this.#queue.clear();
    for (const parser of this.#all) parser[Symbol.dispose]();
  }
}
