import * as z from "zod";

const citation = z.object({ url: z.string().min(1), title: z.string().nullish().catch(null) });

export type ServiceCitation = z.output<typeof citation>;

/**
 * A service's citations of web pages. A citation of any other shape is dropped, and the report is
 * still read.
 */
export const webCitations: z.ZodType<ServiceCitation[]> = z.array(z.unknown()).catch([])
  .transform((all) => all.flatMap((one) => citation.safeParse(one).data ?? []));
