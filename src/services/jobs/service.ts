import * as z from "zod";
import { validate } from "../../base/schema.ts";
import type { CredentialName } from "../../settings/credentials.ts";
import type { Settings } from "../../settings/schema.ts";
import type { EndpointName } from "../../web/transport/endpoints.ts";

/** What differs between research services. A further service is one more file with one of these. */
export interface Service {
  label: string;
  credential: CredentialName;
  endpoint: EndpointName;
  runId: RegExp;
  headers(key: string): Record<string, string>;
  createPath: string;
  statusPath(runId: string): string;
  resultPath(runId: string): string;
  /** Absent if the service cannot cancel a job. */
  cancelPath?(runId: string): string;
  /** The options that apply unless a call gives others. */
  defaults(settings: Settings): Record<string, unknown>;
  /** The body of a create request. Throws if an option is wrong or the request is too long. */
  payload(input: string, options: Record<string, unknown>): Record<string, unknown>;
  /** Reads any successful reply, or gives `undefined` if it describes no job. */
  observe(reply: unknown): Observation | undefined;
}

export interface Observation {
  runId: string;
  status: string;
  usage?: unknown;
  /** The service's code for why the job failed. */
  reason?: string;
  /** Present if this kind of reply carries the report, even where its text is empty. */
  report?: Report;
}

export interface Report {
  text: string;
  citations: ServiceCitation[];
}

const citation = z.object({ url: z.string().min(1), title: z.string().nullish().catch(null) });

export type ServiceCitation = z.output<typeof citation>;

/**
 * A service's citations of web pages. A citation of any other shape is dropped, and the report is
 * still read.
 */
export const webCitations: z.ZodType<ServiceCitation[]> = z.array(z.unknown()).catch([])
  .transform((all) => all.flatMap((one) => citation.safeParse(one).data ?? []));

/** Checks a call's `options` against one service's, so that an error names `options.FIELD`. */
export function optionsFor<Options>(
  label: string,
  schema: z.ZodType<Options>,
  options: unknown,
): Options {
  return validate(z.object({ options: schema }), { options }, `Invalid request for ${label}`)
    .options;
}
