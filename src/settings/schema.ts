import * as z from "zod";
import { distinct, integer, text } from "../base/schema.ts";
import { canonicalHost } from "../base/url.ts";
import { isAnchored } from "./locations.ts";
import { PROVIDER_FACTS } from "./providers.ts";

export type ProviderName = keyof typeof PROVIDER_FACTS;
export const PROVIDERS = Object.keys(PROVIDER_FACTS) as ProviderName[];

export const SERVICES = ["openai", "parallel"] as const;
export type ServiceName = typeof SERVICES[number];

export const DEPTHS = ["auto", "quick", "agentic", "deep"] as const;
export const LANGUAGES = ["auto", "en", "zh"] as const;
export const READINESS_MODES = ["cached", "always", "manual"] as const;
const METHODS = [
  "comparative_analysis",
  "fact_check",
  "benchmark_review",
  "wiki_synthesis",
] as const;

export const providerName = z.enum(PROVIDERS);
export const providerList = distinct(providerName, 1, PROVIDERS.length);
export const processorName = z.string().regex(
  /^[a-z][a-z0-9-]{0,63}$/,
  "must be a name such as pro",
);
export const directoryPath = text(4096).refine(isAnchored, "must be absolute or start with ~");

// The URL standard allows commas and quotes in a host. In a setting they are a typing mistake, and
// the entry would match nothing.
const host = text(253).refine(
  (name) => /^[\w.:[\]-]+$/.test(canonicalHost(name) ?? ""),
  "must be a bare host name such as example.com (subdomains are included)",
);

const hostOrRange = text(253).refine(
  (entry) => [host, z.ipv6(), z.cidrv4(), z.cidrv6()].some((form) => form.safeParse(entry).success),
  "must be a bare host name, an address, or a range such as 192.168.0.0/16",
);

/** Every setting, with its default and its line in the manual. Folders default into `<data>`. */
export const settingsSchema = z.strictObject({
  schema_version: z.literal(1).default(1).describe("Format version of this file"),
  timeout_seconds: integer(1, 60).default(30).describe("Limit for each HTTP request"),
  search: z.strictObject({
    providers: providerList.default(["exa", "parallel"]).describe("Asked for every query"),
    fallback_providers: distinct(providerName, 0, PROVIDERS.length).default(["tavily", "jina"])
      .describe("Asked when those find nothing. None, if only `search.providers` is saved"),
    limit_per_target: integer(1, 20).default(5).describe("Results kept for each target"),
  }).prefault({}),
  fetch: z.strictObject({
    provider: providerName.default("exa").describe("Reads first"),
    providers: providerList.default(["exa", "parallel", "jina"])
      .describe("All but `fetch.provider` read what it could not"),
    max_characters: integer(100, 100_000).default(12_000).describe(
      "Text that `fetch_web` shows of a page",
    ),
  }).prefault({}),
  direct: z.strictObject({
    enabled: z.boolean().default(false).describe("Read pages from their own sites"),
    allow_hosts: z.array(hostOrRange).max(1000).default([])
      .describe(
        "Private hosts and address ranges that may be read directly, and go to no provider",
      ),
    wayback: z.boolean().default(false).describe("Ask the Wayback Machine for dead links"),
  }).prefault({}),
  privacy: z.strictObject({
    never_send: z.array(host).max(1000).default([])
      .describe("Hosts whose URLs, subdomains included, go to no provider"),
  }).prefault({}),
  archive: z.strictObject({
    enabled: z.boolean().default(true).describe("Whether `fetch_web` saves what it reads"),
    directory: directoryPath.optional().describe("The page archive; `<data>/knowledge`"),
  }).prefault({}),
  research: z.strictObject({
    depth: z.enum(DEPTHS).default("auto").describe("How far the agent goes unless told"),
    prefer_host_workflows: z.boolean().default(true)
      .describe("For batch research, recommend the host's workflow first"),
    response_language: z.enum(LANGUAGES).default("auto")
      .describe("Language of answers and reports; `auto` follows the conversation"),
    methods: distinct(z.enum(METHODS), 1, METHODS.length).default(METHODS.slice(0, 3))
      .describe("The Skill's analysis guides to use"),
  }).prefault({}),
  readiness: z.strictObject({
    mode: z.enum(READINESS_MODES).default("cached")
      .describe("When a readiness check uses the network"),
    ttl_seconds: integer(60, 86_400).default(900).describe("How long a check is reused"),
    timeout_seconds: integer(1, 30).default(10).describe("Limit for each check"),
  }).prefault({}),
  professional_research: z.strictObject({
    enabled: z.boolean().default(false).describe("Allow paid jobs at a research service"),
    provider: z.enum(SERVICES).nullable().default(null).describe("The service to use"),
    openai: z.strictObject({
      model: text(100).default("gpt-5.6-sol").describe("Model for OpenAI jobs"),
      max_tool_calls: integer(1, 1000).default(24).describe("Tool calls in one OpenAI job"),
    }).prefault({}),
    parallel: z.strictObject({
      processor: processorName.default("pro").describe("Processor for Parallel jobs"),
    }).prefault({}),
  }).prefault({}),
  wiki: z.strictObject({
    directory: directoryPath.optional().describe("The Wiki; `<data>/wiki`"),
    after_research: z.enum(["suggest", "auto", "off"]).default("suggest")
      .describe("What the agent does about the Wiki after a task"),
  }).prefault({}),
  output: z.strictObject({
    mode: z.enum(["central", "beside_input"]).default("central").describe("Where new tasks go"),
    directory: directoryPath.optional().describe("Central task folder; `<data>/research`"),
  }).prefault({}),
});

export const DIRECTORY_SECTIONS = ["archive", "wiki", "output"] as const;
export type DirectorySection = typeof DIRECTORY_SECTIONS[number];

/** The settings in force, with every folder an absolute path. */
export type Settings =
  & z.output<typeof settingsSchema>
  & Record<DirectorySection, { directory: string }>;
