const MOST_WAVES = 100;

const READER_REPLY = {
  type: "object",
  required: ["entries_taken", "remaining_entries", "problem"],
  properties: {
    entries_taken: { type: "number" },
    remaining_entries: { type: "number" },
    problem: { type: "string" },
  },
};

const CHECKER_REPLY = {
  type: "object",
  required: ["claims_checked", "findings"],
  properties: {
    claims_checked: { type: "number" },
    findings: { type: "array", items: { type: "string" } },
  },
};

const { research_id: researchId, run, readers = 4 } = args ?? {};
if (!/^r-[0-9a-f]{16}$/.test(researchId ?? "")) {
  throw new Error("research_id must be the ID that research_start returned.");
}
// Operation IDs are made from it, and a repeated one would replay the earlier run's pages.
if (!/^[A-Za-z0-9][\w-]{0,39}$/.test(run ?? "")) {
  throw new Error("run must be a short key, such as pass1, that this task has not used yet.");
}
if (!Number.isInteger(readers) || readers < 1 || readers > 8) {
  throw new Error("readers must be a whole number from 1 to 8.");
}

/** @type {(key: string, brief: string, schema: object) => object} */
const job = (key, brief, schema) => ({
  key,
  schema,
  brief: brief.replaceAll("RESEARCH_ID", researchId).replaceAll("JOB_KEY", key),
});

const problems = [];
let entriesTaken = 0;
for (let wave = 1; wave <= MOST_WAVES; wave++) {
  const keys = Array.from({ length: readers }, (_, at) => `${run}-w${wave}-r${at + 1}`);
  const replies = await delegate(keys.map((key) => job(key, BRIEFS.reader, READER_REPLY)));
  replies.forEach((reply, at) => {
    if (!reply || reply.problem) problems.push(`${keys[at]}: ${reply?.problem ?? "no reply"}`);
  });
  const answered = replies.filter(Boolean);
  const taken = answered.reduce((sum, reply) => sum + reply.entries_taken, 0);
  entriesTaken += taken;
  if (taken === 0 || answered.some((reply) => reply.remaining_entries === 0)) break;
}

const [check] = await delegate([job(`${run}-check`, BRIEFS.checker, CHECKER_REPLY)]);

return {
  research_id: researchId,
  entries_taken: entriesTaken,
  problems,
  check: check ?? "The checker gave no reply, so the claims are unchecked.",
  next: "These are the subagents' own words. Record unreachable: its result names what is still " +
    "open. Close those gaps, answer the questions, then call research_finish.",
};
