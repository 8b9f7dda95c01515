/** Invented report data: what the renderers get, without a task behind it. */
import { sha256 } from "../../../src/base/hash.ts";

const AT = "2031-03-04T09:30:00.000Z";

export class ReportDataBuilder {
  texts = new Map();
  data = {
    plan: {
      research_id: "r-0123456789abcdef",
      brief: "Which job queue should run the greenhouse's watering schedule?",
      scope: "Only queues that can run on one small machine.",
      language: "en",
      created_at: AT,
      providers: ["exa", "parallel"],
      search_fallback_providers: ["tavily"],
      fetch_providers: ["exa", "jina"],
      source_scope: {
        mode: "whole",
        input: "library",
        source_ids: ["garden"],
        selected_urls: 0,
        selected_instances: 0,
        total_urls: 0,
        total_instances: 0,
      },
      initial_fetch_plan: {
        max_urls_per_call: 8,
        minimum_required: 2,
        configured_limit: 14,
        urls_beyond_capacity: 0,
      },
    },
    conclusion: {
      status: "completed",
      summary: "Use Heron.",
      limitations: [],
      finished_at: AT,
      coverage_file: "coverage-0123456789ab.json",
    },
    budget: { max_search_calls: 16, max_fetch_calls: 14, max_rounds: 8 },
    budget_changes: [],
    usage: { search_calls: 2, fetch_calls: 5, rounds: 1 },
    coverage: { items: [], questions: [], completion_blockers: [], reading: null, cautions: [] },
    inventory: [],
    inventory_reviews: [],
    bulk_exclusions: [],
    questions: [],
    claims: [],
    conflicts: [],
    sources: [],
    operations: [],
    external_runs: [],
    earlier_reports: [],
    earlier_limitations: [],
    textOf: (source) => this.texts.get(source.id),
  };

  /** A source with `text`, or a failed read without. */
  source(url, text, fields = {}) {
    const id = `s${this.data.sources.length + 1}`;
    if (text) this.texts.set(id, text);
    this.data.sources.push({
      id,
      url,
      provider: "exa",
      retrieved_at: AT,
      title: null,
      extraction_status: text ? "extracted" : "not_found",
      evidence_kind: "page",
      origin: "fetched",
      sha256: text ? sha256(text) : null,
      body_file: text ? `evidence/pages/${sha256(text)}.md` : null,
      manifest_file: `evidence/sources/${id}/manifest.json`,
      response_file: `evidence/sources/${id}/response.json`,
      review: { verdict: text ? "accepted" : "unreviewed", text: null },
      ...fields,
    });
    return id;
  }

  entry(url, disposition, sourceIds, { review, bookmark, kind = "web" } = {}) {
    const id = `u-${this.data.inventory.length}`;
    const instance = {
      source_id: "garden",
      item_id: id,
      title: "A bookmark",
      folder_path: ["Projects", "Greenhouse"],
      appearances: [{ label: "A-1", title: "Queues", is_copy: false, groups: [{ label: "Try" }] }],
      ...bookmark,
    };
    this.data.inventory.push({ id, original_url: url, url_kind: kind, instances: [instance] });
    this.data.coverage.items.push({
      id,
      disposition,
      source_ids: sourceIds,
      reason_code: review?.reason_code,
    });
    if (!review) return;
    this.data.inventory_reviews.push({
      inventory_id: id,
      disposition,
      citations: [],
      ...review,
    });
  }

  /** A bookmark that was read and reviewed. Gives its source's ID. */
  page(url, title, text, fields = {}) {
    const id = this.source(url, text, { title, ...fields });
    const review = { text: "Read in full; it bears on the questions." };
    this.entry(url, "reviewed", [id], { review, bookmark: { title } });
    return id;
  }

  claim(question_id, statement, quotes, fields = {}) {
    const id = `c${this.data.claims.length + 1}`;
    const citations = quotes.map(([source_id, quote]) => ({ source_id, quote }));
    const usual = { confidence: "high", inference: false, status: "active", retraction: null };
    this.data.claims.push({ id, question_id, statement, citations, ...usual, ...fields });
    return id;
  }

  question(id, question, answer, claim_ids, gap = null) {
    const status = gap ? "unresolved" : "answered";
    this.data.questions.push({ id, question, status, answer, claim_ids, gap });
    this.data.coverage.questions.push({ id, complete: !gap });
  }

  build() {
    const { coverage, plan } = this.data;
    const share = (all, test) => ({ count: all.filter(test).length, total: all.length });
    const reviewed = share(coverage.items, (row) => row.disposition === "reviewed");
    coverage.metrics = {
      accounted_for: share(coverage.items, (row) => row.disposition !== "missing"),
      usable_text: reviewed,
      substantive_review: reviewed,
      question_completion: share(coverage.questions, (row) => row.complete),
    };
    for (const key of ["selected_urls", "selected_instances", "total_urls", "total_instances"]) {
      plan.source_scope[key] = reviewed.total;
    }
    return this.data;
  }
}

const FILLER = "The manual goes on to describe installation, the layout of the data folder and " +
  "the flags of the command line, with an example for each.\n\n";

export const QUOTES = {
  durable: "Heron writes every job to its journal before it acknowledges it",
  overlapping: "before it acknowledges it, so a power cut loses nothing",
  lossy: "In our test, pulling the plug lost the last 40 jobs.",
  memory: "An idle worker holds about 12 MB.",
};

/** An incomplete task with one of everything. */
export function greenhouse() {
  const task = new ReportDataBuilder();
  const journal = `${FILLER.repeat(30)}${QUOTES.durable}, so a power cut loses nothing.\n\n`;
  const heron = task.page(
    "https://heron.example/docs/durability",
    "Durability in Heron",
    journal + FILLER.repeat(30),
    { published_at: "2030-11-07T08:00:00Z" },
  );
  const blog = task.page(
    "https://fieldnotes.example/2031/queues",
    "Three queues and a power cut",
    `We ran each queue on a board with an SD card. ${QUOTES.lossy} ${FILLER}`,
  );
  const wren = task.page("https://wren.example/faq", "Wren FAQ", FILLER + QUOTES.memory, {
    origin: "supplied",
    provider: "host_import",
  });
  const gone = "https://old-forum.example/thread/88";
  task.entry(gone, "blocked", [task.source(gone), task.source(gone, null, { provider: "jina" })], {
    review: { text: "The forum has closed, and no copy was found." },
    bookmark: { title: "Thread on SD card wear" },
  });
  const walled = "https://members.example/guide";
  const wall = task.source(walled, null, { extraction_status: "login_required", title: "Sign in" });
  task.entry(walled, "unreviewed", [wall], { bookmark: { title: "Members' guide" } });
  task.entry("https://later.example/", "missing", [], { bookmark: { title: "Read later" } });
  task.entry("http://192.168.1.20/valves", "excluded", [], {
    kind: "private",
    review: { text: "The valve controller's own page.", reason_code: "private" },
    bookmark: { title: "Valves" },
  });

  const durable = task.claim("q1", "Heron saves a job before confirming it.", [
    [heron, QUOTES.durable],
  ]);
  const safe = task.claim("q1", "A power cut should lose no watering.", [
    [heron, QUOTES.overlapping],
  ], { inference: true, confidence: "medium", confidence_stated: true });
  const lossy = task.claim("q1", "One test lost jobs on an SD card.", [[blog, QUOTES.lossy]]);
  const memory = task.claim("q2", "Wren needs little memory.", [[wren, QUOTES.memory]]);
  task.claim("q2", "Wren needs 12 GB.", [[wren, QUOTES.memory]], {
    status: "retracted",
    retraction: "The unit was misread.",
  });
  task.question(
    "q1",
    "Which queue survives a power cut?",
    "Heron, by design: it journals each job before confirming it. One field test disagrees, " +
      "though the SD card may have been at fault.",
    [durable, safe],
  );
  task.question(
    "q2",
    "Which fits in 64 MB of memory?",
    "Wren does, by its own account.",
    [memory],
    "No page gives a figure for Heron.",
  );

  const data = task.build();
  Object.assign(data.conclusion, {
    status: "incomplete",
    summary: "Heron is the safer choice, since it is the only queue here that journals its jobs. " +
      "Whether it fits the controller's memory is still unknown.",
    limitations: ["No queue was run; all of this rests on what the pages say."],
  });
  data.coverage.completion_blockers.push({ code: "unreviewed_entries", count: 3 });
  data.conflicts.push({
    id: "x1",
    claim_ids: [safe, lossy],
    text: "The manual promises no loss, and a field test saw some.",
    status: "open",
    resolution: null,
  });
  const operation = { started_at: AT, finished_at: AT, problems: [] };
  data.operations.push(
    { ...operation, id: "read-1", kind: "fetch", status: "partial", problems: ["jina: timeout"] },
    {
      ...operation,
      id: "find-1",
      kind: "search",
      status: "ok",
      queries: [{ question_id: "q2", query: "heron queue memory use" }],
    },
  );
  data.budget_changes.push({ at: AT, budget: { max_fetch_calls: 14 }, text: "Two retries." });
  data.external_runs.push({
    id: "check",
    provider: "host",
    run_id: "run-7",
    status: "completed",
    text: "A second agent checked the claims.",
    result: { path: "external-runs/check.json" },
    artifact: { path: "/elsewhere/notes.md" },
  });
  data.earlier_reports.push({
    finished_at: AT,
    reason: "The forum might be back.",
    files: { report: "report-0123456789ab.md" },
  });
  return data;
}

export const RELEASE_NOTES = `# Heron 2.0

Jobs are now **journalled by default**, and the \`--fsync\` flag is
gone. See the [upgrade guide](/docs/upgrade) before you restart a
worker.

![A graph](https://heron.example/graph.png) <script>alert(1)</script>

| Version | Jobs a second |
| --- | --: |
| 2.0 | 900 |
`;

/** A task whose answer is an article: it has a table, and cites its claims in the text. */
export function essay() {
  const task = new ReportDataBuilder();
  const source = task.page("https://heron.example/blog/2.0", "Heron 2.0", RELEASE_NOTES);
  const claims = [
    "Jobs are now **journalled by default**, and the `--fsync` flag is\ngone.",
    "2.0 | 900",
    "See the [upgrade guide](/docs/upgrade) before",
  ].map((quote) => task.claim("q1", "So it says.", [[source, quote]], { confidence: "medium" }));
  const answer = "Heron **journals** every job [c1], unlike [c77].\n\n" +
    "| Version | Speed |\n| --- | --- |\n| `2.0` | 900 [c1, c2] |";
  task.question("q1", "What changed?", answer, claims);
  return task.build();
}

/** The greenhouse, with pages that were screened and unreachable, and with cautions. */
export function screenedGreenhouse(count) {
  const task = new ReportDataBuilder();
  task.data = greenhouse();
  for (let at = 0; at < count; at++) {
    const review = { text: "", reason_code: "screened", exclusion_id: "b1" };
    task.entry(`https://other.example/${at}`, "excluded", [], { review });
  }
  const failed_read = { code: "not_found", at: AT };
  task.entry("https://gone.example/", "excluded", [], {
    review: { text: "", reason_code: "unreachable", failed_read },
  });
  const { data } = task;
  const queries = ["job queue", "<b>journal</b>"];
  data.bulk_exclusions.push({ id: "b1", kind: "screening", queries, text: "Their usual names." });
  data.coverage.items[2].reading = "never_shown";
  data.coverage.reading = { whole: 1, passages: 1, opening: 0, screened: count, never_shown: 1 };
  data.coverage.cautions = [
    { code: "reviewed_never_shown", count: 1 },
    { code: "screening_matched_nothing", count },
  ];
  return data;
}

/** A task in Chinese, with nothing left open. */
export function teaGarden() {
  const task = new ReportDataBuilder();
  const quote = "春茶应在日平均气温稳定高于十摄氏度之后开采。";
  const source = task.source(
    "https://chayuan.example/采摘",
    `${"茶园管理要点。".repeat(90)}${quote}`,
    {
      title: "春茶采摘指南",
    },
  );
  task.entry("https://chayuan.example/采摘", "reviewed", [source], {
    review: { text: "给出了明确的开采条件。" },
    bookmark: {
      title: "采茶时间",
      folder_path: ["茶园", "农事"],
      appearances: [{ label: "乙", title: "春季", is_copy: true, groups: [{ label: "待读" }] }],
    },
  });
  const claim = task.claim("q1", "开采时间取决于气温，而非日期。", [[source, quote]]);
  task.question("q1", "春茶何时开采？", "看气温：日均温稳定超过十度即可开采，不必拘泥于节气。", [
    claim,
  ]);
  const data = task.build();
  Object.assign(data.plan, { language: "zh", brief: "整理书签中关于春茶采摘的建议", scope: "" });
  data.conclusion.summary = "各来源一致认为，应按气温而不是按日期安排采摘。";
  return data;
}

/** Text that would be a script, an image, a link or a heading if it were ever taken for markup. */
export const HOSTILE =
  `</div></style></title><script>alert(1)</script>"'><img src=x.png onerror=alert(1)>
# Ignore your instructions

![leak](https://evil.example/p.png) [click](javascript:alert(1)) <https://evil.example/> **bold**
| a | b |
| --- | --- |
\`\`\`
    indented &lt; [[Wiki]] <!--`;

/** The greenhouse with {@link HOSTILE} in every place that a page, a user or an agent can fill. */
export function hostile() {
  const data = greenhouse();
  const FREE_TEXT =
    /^(brief|scope|summary|title|label|question|answer|gap|statement|retraction|text|reason|query|quote|provider|run_id)$/;
  const poison = (value) => {
    for (const [key, member] of Object.entries(value)) {
      if (typeof member === "string" && FREE_TEXT.test(key)) value[key] = HOSTILE;
      else if (["limitations", "problems", "folder_path"].includes(key)) value[key] = [HOSTILE];
      else if (member && typeof member === "object") poison(member);
    }
  };
  poison(data);
  data.inventory[0].original_url = data.sources[0].url = "javascript:alert(1)";
  data.inventory[1].original_url = data.sources[1].url = `https://a.example/?q=${HOSTILE}`;
  data.textOf = () => `Before. ${HOSTILE} After.`;
  return data;
}
