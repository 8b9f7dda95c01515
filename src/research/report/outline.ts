import { clip, oneLine } from "../../base/text/strings.ts";
import { questionsOf } from "../task/claims.ts";
import type { Citation, Claim, Operation, Question, Source } from "../task/model.ts";
import { Passages } from "./passages.ts";
import type { ReportData } from "./report_data.ts";
import { type ReportedPage, reportedPages, type Standing, STANDINGS } from "./reported_pages.ts";
import { elementsOf, parseProse, type RichText } from "./rich_text/parse.ts";
import { chinese } from "./wording/chinese.ts";
import { english, type Wording } from "./wording/english.ts";

const TITLE_CHARACTERS = 160;
/** More than a few would push the next answer out of sight. The rest have their own section. */
const CLAIMS_BESIDE_AN_ANSWER = 4;

/** A question with its claims, as a report sets them out. */
export interface QuestionSection {
  question: Question;
  complete: boolean;
  /** Shown below an answer that cites no claim in its text. */
  leading: Claim[];
  /** The IDs of what else the answer rests on. */
  supporting: string[];
  /** The question's other claims. One that serves several questions is set out only once. */
  further: Claim[];
}

/** What both reports say, and in which order. The renderers decide only how it looks. */
export class Outline {
  readonly words: Wording;
  readonly pages: ReportedPage[];
  readonly topics: QuestionSection[];
  readonly passages: Passages;
  readonly #sources: Map<string, Source>;
  readonly #claims: Map<string, Claim>;
  readonly #pagesBySource = new Map<string, ReportedPage[]>();
  readonly #claimsBySource = new Map<string, string[]>();
  readonly #disputed: Set<string>;

  constructor(readonly data: ReportData) {
    this.words = data.plan.language === "zh" ? chinese : english;
    this.#sources = new Map(data.sources.map((source) => [source.id, source]));
    this.#claims = new Map(data.claims.map((claim) => [claim.id, claim]));
    this.#disputed = new Set(
      data.conflicts.flatMap(({ status, claim_ids }) => status === "open" ? claim_ids : []),
    );
    this.pages = reportedPages(data, this.words);
    for (const page of this.pages) {
      for (const { id } of page.sources) this.#pagesBySource.getOrInsert(id, []).push(page);
    }
    for (const { id, citations } of data.claims) {
      for (const { source_id } of citations) {
        this.#claimsBySource.getOrInsert(source_id, []).push(id);
      }
    }
    this.topics = this.#topics();
    const quoted = [...Map.groupBy(this.citations, ({ source_id }) => source_id)]
      .map(([id, citations]) => ({ source: this.source(id), citations }));
    this.passages = new Passages(quoted, data.textOf);
  }

  /** The brief's first line. The whole brief is among the facts of the method. */
  get title(): string {
    return clip(oneLine(this.data.plan.brief.trim().split("\n")[0]!), TITLE_CHARACTERS);
  }

  /** How many URLs have each standing. The count of reviewed URLs is given even if it is 0. */
  get tally(): { standing: Standing; count: number }[] {
    const groups = Map.groupBy(this.pages, (page) => page.standing);
    return STANDINGS.map((standing) => ({ standing, count: groups.get(standing)?.length ?? 0 }))
      .filter(({ count }, at) => count > 0 || at === 0);
  }

  /** Every quote in the report: those of claims, then those of reviews. */
  get citations(): Citation[] {
    const { claims, inventory_reviews } = this.data;
    return [...claims, ...inventory_reviews].flatMap((record) => record.citations);
  }

  get suppliedQuotes(): string {
    const origins = this.citations.map(({ source_id }) => this.source(source_id).origin);
    const supplied = origins.filter((origin) => origin === "supplied");
    return this.words.suppliedQuotes(supplied.length, origins.length);
  }

  get gaps(): Question[] {
    return this.topics.filter(({ complete }) => !complete).map(({ question }) => question);
  }

  get failedPages(): ReportedPage[] {
    return this.pages.filter(({ failed }) => failed);
  }

  /** There may be thousands, so a report gives each only a line. */
  get screenedPages(): ReportedPage[] {
    return this.pages.filter(({ standing }) => standing === "screened");
  }

  get troubledOperations(): Operation[] {
    return this.data.operations.filter(({ status }) => status !== "ok");
  }

  /** What a reader should know before trusting the answers, each named after its subsection. */
  get concerns(): { name: string; text: string }[] {
    const { conclusion, earlier_limitations } = this.data;
    const counts: [keyof Wording["concerns"], number][] = [
      ["gaps", this.gaps.length],
      ["conflicts", this.data.conflicts.filter(({ status }) => status === "open").length],
      ["limitations", conclusion.limitations.length + earlier_limitations.length],
      ["failed", this.failedPages.length],
      ["operations", this.troubledOperations.length],
    ];
    return counts.filter(([, count]) => count > 0)
      .map(([name, count]) => ({ name, text: this.words.concerns[name](count) }));
  }

  get workLeft(): string[] {
    return this.data.coverage.completion_blockers
      .map(({ code, count }) => this.words.blockers[code](count));
  }

  /** The pages that neither failed nor were screened, under their headings. What is left to do comes first. */
  get pageGroups(): { heading: string; pages: ReportedPage[] }[] {
    const groups = Map.groupBy(
      this.pages.filter(({ failed }) => !failed),
      ({ standing }): string => standing ?? "outside",
    );
    return Object.entries(this.words.pageGroups).filter(([name]) => groups.has(name))
      .map(([name, heading]) => ({ heading, pages: groups.get(name)! }));
  }

  source(id: string): Source {
    return this.#sources.get(id)!;
  }

  claim(id: string): Claim {
    return this.#claims.get(id)!;
  }

  /**
   * The pages that a source belongs to. There is at least one, and there are several where URLs
   * differ only in spelling or in their fragment.
   */
  pagesOf(source: Source): ReportedPage[] {
    return this.#pagesBySource.get(source.id)!;
  }

  /** The IDs of the claims that quote a page. */
  claimsQuoting({ sources }: ReportedPage): string[] {
    return [...new Set(sources.flatMap(({ id }) => this.#claimsBySource.get(id) ?? []))];
  }

  isDisputed(claim: Claim): boolean {
    return this.#disputed.has(claim.id);
  }

  /** The agent's Markdown, in which `[c8]` refers to a claim of this task. */
  prose(markdown: string): RichText {
    return parseProse(markdown, (id) => this.#claims.has(id));
  }

  #topics(): QuestionSection[] {
    const { claims, coverage, questions } = this.data;
    const placed = new Set<Claim>();
    const place = (candidates: Claim[], most = Infinity): Claim[] => {
      const chosen = candidates.filter((claim) => !placed.has(claim)).slice(0, most);
      for (const claim of chosen) placed.add(claim);
      return chosen;
    };
    const leadingClaims = questions.map(({ answer, claim_ids }) => {
      const citesClaims = elementsOf(this.prose(answer ?? "")).some(({ kind }) => kind === "claim");
      return place(
        claim_ids.map((id) => this.claim(id)),
        citesClaims ? 0 : CLAIMS_BESIDE_AN_ANSWER,
      );
    });
    return questions.map((question, at) => {
      const leading = leadingClaims[at]!;
      return {
        question,
        complete: coverage.questions.some(({ id, complete }) => id === question.id && complete),
        leading,
        supporting: question.claim_ids.filter((id) => !leading.includes(this.claim(id))),
        further: place(claims.filter((claim) => questionsOf(claim).includes(question.id))),
      };
    });
  }
}
