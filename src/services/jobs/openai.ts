import * as z from "zod";
import { distinct, integer, text } from "../../base/schema.ts";
import { optionsFor, type Report, type Service, webCitations } from "./service.ts";

const options = z.strictObject({
  model: text(100),
  max_tool_calls: integer(1, 1000),
  store: z.boolean(),
  vector_store_ids: distinct(text(100).regex(/^vs_[\w-]+$/, "must look like vs_…"), 1, 2)
    .optional(),
});

const part = z.object({ type: z.string(), text: z.string().catch(""), annotations: webCitations });
const outputItem = z.object({
  type: z.string(),
  phase: z.string().nullish(),
  content: z.array(part).catch([]),
});
const response = z.object({
  id: z.string(),
  status: z.string(),
  output: z.array(outputItem).nullish(),
  error: z.object({ code: z.string() }).optional().catch(undefined),
  incomplete_details: z.object({ reason: z.string() }).optional().catch(undefined),
  usage: z.unknown().optional(),
});

/** Deep research as a background run of the Responses API. */
export const openai: Service = {
  label: "OpenAI",
  credential: "OPENAI_API_KEY",
  endpoint: "openai",
  runId: /^resp_[\w-]{1,195}$/,
  headers: (key) => ({ authorization: `Bearer ${key}` }),
  createPath: "/v1/responses",
  statusPath: (id) => `/v1/responses/${id}`,
  resultPath: (id) => `/v1/responses/${id}`,
  cancelPath: (id) => `/v1/responses/${id}/cancel`,
  // Unless it is stored, a result can vanish after ten minutes.
  defaults: (settings) => ({ ...settings.professional_research.openai, store: true }),

  payload(input, given) {
    const { vector_store_ids, ...rest } = optionsFor("OpenAI", options, given);
    const fileSearch = vector_store_ids ? [{ type: "file_search", vector_store_ids }] : [];
    return { ...rest, input, background: true, tools: [{ type: "web_search" }, ...fileSearch] };
  },

  observe(reply) {
    const run = response.safeParse(reply).data;
    return run && {
      runId: run.id,
      status: run.status,
      usage: run.usage,
      reason: run.error?.code ?? run.incomplete_details?.reason,
      report: reportIn(run.output ?? []),
    };
  },
};

function reportIn(output: z.output<typeof outputItem>[]): Report {
  const parts = output.filter(({ type, phase }) => type === "message" && phase !== "commentary")
    .flatMap(({ content }) => content).filter(({ type }) => type === "output_text");
  return {
    text: parts.map(({ text }) => text).join("\n\n"),
    citations: parts.flatMap(({ annotations }) => annotations),
  };
}
