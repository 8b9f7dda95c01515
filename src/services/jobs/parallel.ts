import * as z from "zod";
import { UserError } from "../../base/errors.ts";
import { argument, say } from "../../base/message.ts";
import { text } from "../../base/schema.ts";
import { characterCount, groupDigits } from "../../base/text/strings.ts";
import { processorName } from "../../settings/schema.ts";
import { optionsFor, type Service, webCitations } from "./service.ts";

const MAX_REQUEST_CHARACTERS = 25_000;
const USUAL_OUTPUT =
  "A Markdown report that cites a URL for every finding, and names contradictions and gaps.";

const options = z.strictObject({ processor: processorName, output_schema: text(12_000) });

const taskRun = z.object({ run_id: z.string(), status: z.string() });
const taskResult = z.object({
  run: taskRun,
  output: z.object({
    content: z.union([z.string(), z.record(z.string(), z.unknown())]),
    basis: z.array(z.object({ citations: webCitations })).catch([]),
  }),
});

/** Parallel's Task API. */
export const parallel: Service = {
  label: "Parallel",
  credential: "PARALLEL_API_KEY",
  endpoint: "parallel_task",
  runId: /^trun_[\w-]{1,195}$/,
  headers: (key) => ({ "x-api-key": key }),
  createPath: "/v1/tasks/runs",
  statusPath: (id) => `/v1/tasks/runs/${id}`,
  // Without a timeout the server holds the request for ten minutes.
  resultPath: (id) => `/v1/tasks/runs/${id}/result?timeout=1`,
  defaults: (settings) => ({
    ...settings.professional_research.parallel,
    output_schema: USUAL_OUTPUT,
  }),

  payload(input, given) {
    const { processor, output_schema } = optionsFor("Parallel", options, given);
    const task_spec = { output_schema };
    const size = characterCount(input + JSON.stringify(task_spec));
    if (size <= MAX_REQUEST_CHARACTERS) return { processor, input, task_spec };
    const limit = groupDigits(MAX_REQUEST_CHARACTERS);
    throw new UserError(
      say`The request has ${groupDigits(size)} characters, and Parallel takes ${limit}. Nothing
        was sent. Shorten input, or choose fewer entries with ${argument("inventory_ids")}.`,
    );
  },

  observe(reply) {
    const result = taskResult.safeParse(reply).data;
    const run = result?.run ?? taskRun.safeParse(reply).data;
    if (!run) return undefined;
    const observation = { runId: run.run_id, status: run.status };
    if (!result) return observation;
    const { content, basis } = result.output;
    const text = typeof content === "string" ? content : JSON.stringify(content, null, 2);
    const citations = basis.flatMap((field) => field.citations);
    return { ...observation, report: { text, citations } };
  },
};
