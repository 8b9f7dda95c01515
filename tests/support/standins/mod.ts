import { DeepSeekStandIn } from "./deepseek.ts";
import { ExaStandIn } from "./exa.ts";
import { JinaStandIn } from "./jina.ts";
import { ParallelStandIn } from "./parallel.ts";
import type { Hit, Page, ProviderStandIn } from "./provider.ts";
import { TavilyStandIn } from "./tavily.ts";

/** The five providers on loopback. They follow the services' own formats, and not our client. */
export class StandIns implements AsyncDisposable {
  readonly exa = new ExaStandIn();
  readonly parallel = new ParallelStandIn();
  readonly tavily = new TavilyStandIn();
  readonly jina = new JinaStandIn();
  readonly deepseek = new DeepSeekStandIn();
  readonly all: ProviderStandIn[] = [
    this.exa,
    this.parallel,
    this.tavily,
    this.jina,
    this.deepseek,
  ];

  /** Every service has an entry, so that none is left pointing at its real host. */
  get endpoints(): Record<string, string> {
    return {
      exa: this.exa.endpoint,
      parallel: this.parallel.endpoint,
      tavily: this.tavily.endpoint,
      jina: this.jina.origin,
      jina_search: `${this.jina.origin}/search`,
      deepseek: this.deepseek.origin,
      openai: `${this.deepseek.origin}/no-openai-here`,
      parallel_task: `${this.deepseek.origin}/no-parallel-task-here`,
    };
  }

  get env(): Record<string, string> {
    return { BOOKMARK_RESEARCH_ENDPOINTS: JSON.stringify(this.endpoints) };
  }

  /** For many calls in a row, which Exa takes only 0.6 s apart without a key. */
  get keyedEnv(): Record<string, string> {
    return { ...this.env, EXA_API_KEY: "invented-key" };
  }

  setPage(url: string, page: Page): void {
    for (const provider of this.all) provider.setPage(url, page);
  }

  setHits(query: string, hits: Hit[]): void {
    for (const provider of this.all) provider.setHits(query, hits);
  }

  setAnyPage(page: (url: string) => Page): void {
    for (const provider of this.all) provider.setAnyPage(page);
  }

  setAnyHits(hits: (query: string) => Hit[]): void {
    for (const provider of this.all) provider.setAnyHits(hits);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await Promise.all(this.all.map((provider) => provider[Symbol.asyncDispose]()));
  }
}

/**
 * @example
 * await using web = await startStandIns();
 * await using box = new Sandbox(web.env);
 * web.setPage("https://kites.example/", { title: "Kites", text: article("kites") });
 */
export async function startStandIns(): Promise<StandIns> {
  const standIns = new StandIns();
  await Promise.all(standIns.all.map((provider) => provider.start()));
  return standIns;
}

/** Invented prose, long enough to pass for a real page. */
export function article(topic: string): string {
  return `This page is about ${topic}. It was written for people who are new to the subject.\n\n` +
    "The first part gives the history, and the second part gives advice for everyday use. " +
    "A list of further reading closes it.";
}
