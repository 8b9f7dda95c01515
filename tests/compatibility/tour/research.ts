import { QUESTION } from "../../support/agent.ts";
import { pageWrite } from "../../support/wiki.ts";
import { GONE, LAMPS, WICKS } from "./inputs.ts";

const question_id = QUESTION.id;
const SECTIONS = [
  "bookmark_context",
  "claims",
  "conflicts",
  "events",
  "external_runs",
  "inventory",
  "inventory_reviews",
  "operations",
  "questions",
  "sources",
];

/** One task from start to finish, with paid jobs on the way and a Wiki page at the end. */
export async function visitResearch(world) {
  const { box, step } = world;
  const start = (label, input) =>
    step(
      label,
      "research_start",
      { brief: "Lamps", questions: [QUESTION], ...input },
      "research start",
      "--input -",
    );
  const { research_id } = await start("a source", { source_ids: ["lamps"] });
  const subset = await start("a subset", {
    source_ids: ["canvas"],
    scope_mode: "subset",
    select: { group_id: "Sourdough" },
  });
  const listed = await start("URLs elsewhere", {
    urls: [WICKS],
    output_directory: box.path("tasks"),
  });
  const inTask = (label, tool, args, command, rest = "--input -") =>
    step(label, tool, { research_id, ...args }, command, `${research_id} ${rest}`);

  await inTask("hits", "research_search", {
    operation_id: "search",
    queries: [{ question_id, query: "lamps" }],
  }, "research search");
  const next = { operation_id: "read", question_id, next: 8 };
  const { sources } = await inTask("next", "research_fetch", next, "research fetch");
  await inTask("replayed", "research_fetch", next);
  await inTask(
    "all gone",
    "research_fetch",
    { operation_id: "gone", question_id, urls: [GONE] },
    "research fetch",
  );
  const note = {
    operation_id: "note",
    question_id,
    url: "https://notes.example/",
    title: "Notes",
    text: "Lamps smoke.",
    provenance: { kind: "page" },
  };
  await inTask("a page", "research_import_evidence", note, "research import-evidence");
  const read = sources.find(({ url, text }) => url === LAMPS && text);
  await inTask(
    "a part",
    "research_source",
    { source_id: read.id, limit: 50 },
    "research source",
    `${read.id} --limit 50`,
  );
  await inTask("unread", "research_source", {
    source_id: sources.find(({ url }) => url === GONE).id,
  });
  await visitRecords(inTask, read);
  await visitServices(world, research_id);

  await inTask("all", "research_inventory", {}, "research inventory", "");
  await step("a canvas", "research_inventory", { research_id: subset.research_id, limit: 1 });
  await inTask("all", "research_coverage", { filter: "all" }, "research coverage", "--filter all");
  await inTask("active", "research_status", {}, "research status", "");
  for (const section of SECTIONS) {
    await inTask(
      section,
      "research_status",
      { section },
      section === "claims" ? "research status" : "",
      "--section claims",
    );
  }
  await step("a canvas's context", "research_status", {
    research_id: subset.research_id,
    section: "bookmark_context",
  });
  await inTask(
    "too early",
    "research_finish",
    { status: "completed", summary: "Done." },
    "research finish",
  );
  await step("cancelled", "research_finish", {
    research_id: listed.research_id,
    status: "cancelled",
    summary: "Not needed.",
  });
  await inTask("incomplete", "research_finish", {
    status: "incomplete",
    summary: "Half read.",
    limitations: ["One page is gone."],
  }, "research finish");
  await inTask("finished", "research_status", {});
  await step("the list", "research_status", {}, "research status");
  await step("unknown", "research_status", { research_id: "r-0000000000000000" });
  await inTask("sound", "research_verify", {}, "research verify", "");
  await step("a folder", "research_verify", { directory: box.path("tasks", listed.research_id) });
  await inTask("no news", "research_update", {}, "research update", "");

  await visitWiki(step, research_id);
  box.write(`data/research/${research_id}/evidence/pages/${read.sha256}.md`, "Altered.");
  await inTask("altered", "research_verify", {}, "research verify", "");
  await step("altered evidence", "wiki_lint", {}, "wiki lint");
  await step("altered evidence", "wiki_get", { page_id: "lamps" });
}

async function visitRecords(inTask, { id: source_id, inventory_ids: [inventory_id] }) {
  const text = "Noted.";
  const claim = (quote) => ({
    kind: "claim",
    question_id,
    statement: quote,
    citations: [{ source_id, quote }],
  });
  await inTask("one entry", "research_record", {
    entry: { kind: "source_review", source_id, verdict: "accepted", text },
  }, "research record");
  await inTask("one claim", "research_record", {
    entry: claim("A list of further reading closes it."),
  });
  await inTask(
    "a false quote",
    "research_record",
    { entry: claim("Lamps run on water.") },
    "research record",
  );
  await inTask("a run", "research_record", {
    entry: {
      kind: "external_run",
      id: "helper",
      provider: "host",
      run_id: "1",
      status: "completed",
      text,
      result: { pages: 1 },
    },
  });
  const entries = [
    claim("The first part gives the history"),
    claim("advice for everyday use"),
    { kind: "conflict", claim_ids: ["c1", "c2"], text, ref: "both" },
    { kind: "resolution", conflict_id: "@both", claim_ids: ["c1"], text },
    { kind: "retraction", claim_id: "c3", text },
    { kind: "question", id: "q2", question: "Which oil?" },
    { kind: "gap", question_id: "q2", text },
    { kind: "answer", question_id, answer: "It is about lamps.", claim_ids: ["c1"] },
    {
      kind: "inventory_review",
      inventory_id,
      disposition: "reviewed",
      text,
      question_ids: [question_id],
      source_ids: [source_id],
      claim_ids: ["c1"],
    },
    { kind: "budget", budget: { max_fetch_calls: 60 }, text },
  ];
  await inTask("a batch", "research_record", { batch_id: "batch", entries }, "research record");
  await inTask("replayed", "research_record", { batch_id: "batch", entries });
}

async function visitServices({ box, step, openai, parallel }, research_id) {
  await box.json(["config", "set", "professional_research.enabled=true"]);
  const service = (label, verb, args, rest = "--input -") =>
    step(label, `research_service_${verb}`, args, `research service ${verb}`, rest);
  const refresh = (label, verb, external_id) =>
    service(label, verb, { external_id, refresh: true }, `${external_id} --refresh`);
  await step("all", "research_services", {}, "research service describe");
  const job = { research_id, question_id, provider: "openai", input: "Lamps", operation_id: "job" };
  await service("a job", "prepare", job);
  const { external_id } = await service("queued", "start", job);
  await refresh("queued", "status", external_id);
  await refresh("pending", "result", external_id);
  openai.complete("Trim the wick weekly.", WICKS);
  await refresh("completed", "result", external_id);
  await service(
    "a report",
    "import",
    { external_id, operation_id: "report" },
    `${external_id} --operation-id report`,
  );

  const alone = { provider: "openai", input: "Oil", operation_id: "alone" };
  const unwanted = (await step("in no task", "research_service_start", alone)).external_id;
  await service("cancelled", "cancel", { external_id: unwanted }, unwanted);

  parallel.fail("cut", { times: 1 });
  const lost = { provider: "parallel", operation_id: "lost" };
  await service("the reply is lost", "start", { ...lost, input: "Wicks" });
  const attached = await service("a lost run", "attach", { ...lost, run_id: "trun_1" });
  parallel.complete("Cut it straight.", WICKS);
  await step("from Parallel", "research_service_result", {
    external_id: attached.external_id,
    refresh: true,
  });
}

async function visitWiki(step, research_id) {
  await step("new", "wiki_write", pageWrite("oil", research_id), "wiki write", "oil --input -");
  const page = pageWrite("lamps", research_id, { links: [{ page_id: "oil", relation: "burns" }] });
  await step("linked", "wiki_write", page);
  await step("revised", "wiki_write", {
    ...page,
    page: { ...page.page, title: "Lamps" },
    expected_revision: 1,
  });
  await step("stale", "wiki_write", { ...pageWrite("lamps", research_id), expected_revision: 1 });
  await step("current", "wiki_get", { page_id: "lamps" }, "wiki get", "lamps");
  await step("linked to", "wiki_get", { page_id: "oil", revision: 1 });
  await step("a page", "wiki_list", { limit: 1 }, "wiki list", "--limit 1");
  await step("hits", "wiki_search", { query: "heron" }, "wiki search", "heron");
  await step("sound", "wiki_lint", {}, "wiki lint");
}
