// The only check that reaches the real providers. It uses quota, so it runs only when told to.
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { messageOf, UsageError } from "../src/base/errors.ts";
import { PROGRAM_VERSION } from "../src/base/program.ts";
import { distinct, validate } from "../src/base/schema.ts";
import { listDirectory } from "../src/base/storage/files.ts";
import { writeJsonFile } from "../src/base/storage/json.ts";
import { type Context, createContext } from "../src/settings/context.ts";
import { type ProviderName, providerName } from "../src/settings/schema.ts";
import { callTool } from "../src/tools/definition/tool.ts";
import { fetchWebTool, searchWebTool } from "../src/tools/web.ts";

const USAGE = "deno task test:live --run-live --output NEW_FOLDER [--provider NAME]…";
const USUAL_PROVIDERS = ["exa", "parallel", "tavily"];
const MAX_PROVIDERS = 3;
const QUERY = "SQLite FTS5 full-text search documentation";
const PAGE = "https://www.sqlite.org/fts5.html";

interface Finding {
  provider: ProviderName;
  operation: "search" | "read";
  passed: boolean;
  outcome: string;
  result: object;
}

function readOptions(): { output: string; providers: ProviderName[] } {
  const { values } = parseArgs({
    args: Deno.args,
    options: {
      "run-live": { type: "boolean" },
      "output": { type: "string" },
      "provider": { type: "string", multiple: true, default: USUAL_PROVIDERS },
    },
  });
  if (!values["run-live"] || !values.output) {
    throw new UsageError(`This contacts real services and uses quota. To agree, run: ${USAGE}`);
  }
  const output = resolve(values.output);
  if (listDirectory(output).length > 0) throw new UsageError(`${output} is not empty.`);
  const providers = distinct(providerName, 1, MAX_PROVIDERS);
  return { output, providers: validate(providers, values.provider, "Invalid --provider") };
}

async function trySearch(context: Context, provider: ProviderName): Promise<Finding> {
  const args = { targets: [QUERY], providers: [provider], limit_per_target: 3 };
  const result = await callTool(searchWebTool, args, context);
  const { hits, error_kind } = result.batches[0]!;
  const outcome = error_kind ?? `${hits.length} hits`;
  return { provider, operation: "search", passed: hits.length > 0, outcome, result };
}

async function tryRead(context: Context, provider: ProviderName): Promise<Finding> {
  const result = await callTool(fetchWebTool, { urls: [PAGE], provider, raw: true }, context);
  const { text, extraction_status } = result.pages[0]!;
  const outcome = result.attempts[0]!.error_kind ?? extraction_status;
  const passed = result.status === "ok" && /FTS5/i.test(text!);
  return { provider, operation: "read", passed, outcome, result };
}

async function main(): Promise<boolean> {
  const { output, providers } = readOptions();
  const own = createContext();
  // The user's keys, but none of their settings, and nothing written to their data folder.
  const locations = { ...own.locations, config: join(output, "settings.json"), data: output };
  const context = { ...own, locations };
  const findings: Finding[] = [];
  for (const provider of providers) {
    for (const attempt of [trySearch, tryRead]) {
      const finding = await attempt(context, provider);
      const { operation, passed, outcome } = finding;
      console.log(`${passed ? "ok    " : "FAILED"} ${provider} ${operation}: ${outcome}`);
      findings.push(finding);
    }
  }
  const path = join(output, "findings.json");
  writeJsonFile(path, { version: PROGRAM_VERSION, ran_at: context.now().toISOString(), findings });
  console.log(`Findings: ${path}`);
  return findings.every(({ passed }) => passed);
}

try {
  Deno.exitCode = await main() ? 0 : 1;
} catch (error) {
  console.error(messageOf(error));
  Deno.exitCode = 2;
}
