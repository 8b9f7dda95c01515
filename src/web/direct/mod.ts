// The direct reader: what the rest of the program uses of it.
export type { Document, Extraction, Page } from "./extract/page.ts";
export { extractPage } from "./extract/parsers.ts";
export { HostList } from "./fetch/addresses.ts";
export type { Outcome, Target, Validators } from "./outcome.ts";
export { type ProblemCode, PROBLEMS } from "./problems.ts";
export { readPage } from "./read_page.ts";
export { readPages } from "./read_pages.ts";
export { type ArchiveAnswer, readArchived } from "./wayback.ts";
