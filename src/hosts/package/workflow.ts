import codexIntroduction from "../../../exports/codex/delegation.md" with { type: "text" };
import checkerBrief from "../../../exports/workflow/checker.md" with { type: "text" };
import withAgents from "../../../exports/workflow/delegate_agents.js" with { type: "text" };
import withPiRuns from "../../../exports/workflow/delegate_pi.js" with { type: "text" };
import readerBrief from "../../../exports/workflow/reader.md" with { type: "text" };
import waves from "../../../exports/workflow/waves.js" with { type: "text" };
import { PROGRAM_NAME } from "../../base/program.ts";
import { formatJson } from "../../base/storage/json.ts";

// One batch workflow, in each host's form. The hosts differ only in how a script starts subagents.

const DESCRIPTION =
  "Read and record the open pages of a started bookmark-research task with parallel " +
  "subagents, then check its claims. Arguments: research_id, run (a new key each time), readers.";

function script(delegate: string): string {
  const briefs = formatJson({ reader: readerBrief, checker: checkerBrief }).trimEnd();
  return `const BRIEFS = ${briefs};\n\n${delegate}\n${waves}`;
}

export function claudeWorkflow(): string {
  const meta = { name: "batch", description: DESCRIPTION };
  return `export const meta = ${formatJson(meta).trimEnd()};\n\n${script(withAgents)}`;
}

/** The arguments of DSH's `workflow` tool, all but `args`. */
export function dshWorkflow(): { meta: object; script: string } {
  return { meta: { name: PROGRAM_NAME, description: DESCRIPTION }, script: script(withAgents) };
}

export function piWorkflow(): { manifest: object; script: string } {
  const required = (description: string): object => ({
    type: "string",
    required: true,
    description,
  });
  const parameters = {
    research_id: required("An active task"),
    run: required("A key that no earlier run of this task has used"),
    program: required(`The absolute path of bin/${PROGRAM_NAME}`),
    readers: { type: "number", default: 4, description: "Subagents at a time, 1 to 8" },
  };
  return {
    manifest: { name: PROGRAM_NAME, description: DESCRIPTION, parameters },
    script: script(withPiRuns),
  };
}

/** Codex has no script engine, so its lead agent hands out the same briefs itself. */
export function codexDelegation(): string {
  return `${codexIntroduction}\n## Reader\n\n${readerBrief}\n## Checker\n\n${checkerBrief}`;
}
