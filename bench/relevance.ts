/** The relevance benchmark on a bookmark file of your own. The file is only read. */
import { resolve } from "node:path";
import { messageOf } from "../src/base/errors.ts";
import { markdownTable } from "../src/base/text/markdown.ts";
import { describe, evaluate } from "./relevance/evaluate.ts";

const [file, seed = "1"] = Deno.args;
if (file === undefined || !/^\d+$/.test(seed)) {
  console.error("Usage: deno task relevance FILE [SEED]");
  Deno.exit(2);
}

const scratch = Deno.makeTempDirSync({ prefix: "bookmark-research-bench-" });
try {
  const results = await evaluate(resolve(Deno.env.get("INIT_CWD") ?? ".", file), scratch, +seed);
  const rows = results.map(({ kind, queries, ours, literal, fts5, sortedLiteral }) => [
    kind,
    `${queries}`,
    ...[ours, literal, fts5, sortedLiteral].map(describe),
  ]);
  const header = ["Top-1 / MRR@10", "Queries", "Ours", "Literal", "FTS5", "Literal, sorted"];
  console.log(rows.length > 0 ? markdownTable(header, rows) : "Too few bookmarks to measure.");
} catch (error) {
  console.error(messageOf(error));
  Deno.exitCode = 1;
} finally {
  Deno.removeSync(scratch, { recursive: true });
}
