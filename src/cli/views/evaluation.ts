import { oneLine, plural } from "../../base/text/strings.ts";
import { clipToWidth } from "../../base/text/width.ts";
import type { Evaluation } from "../../evaluation/evaluate.ts";
import type { Group, SystemSummary } from "../../evaluation/groups.ts";
import type { Metric } from "../../evaluation/metrics.ts";
import { blocks, lines, type Style, table } from "../terminal/style.ts";
import { paragraph } from "./parts/prose.ts";

const ROWS: Record<Metric, [title: string, decimals: number]> = {
  answer_precision: ["Answer precision", 2],
  answer_recall: ["Answer recall", 2],
  answer_f1: ["Answer F1", 2],
  semantic_citation_accuracy: ["Citations that support", 2],
  semantic_claim_support: ["Claims supported", 2],
  citation_presence: ["Claims cited", 2],
  report_quality_normalized: ["Report quality", 2],
  accounted_coverage: ["Sources accounted for", 2],
  text_coverage: ["Sources with text", 2],
  reviewed_coverage: ["Sources reviewed", 2],
  questions_coverage: ["Questions answered", 2],
  cost_usd: ["Cost, USD", 3],
  latency_seconds: ["Time, seconds", 1],
};
const TITLE_COLUMNS = 24, SYSTEM_COLUMNS = 24;

export function evaluationView(result: Evaluation, style: Style): string {
  return blocks(
    lines(
      `${style.bold(oneLine(result.suite_id))}  ${style.dim(plural(result.runs.length, "run"))}`,
      result.kind === "synthetic_demonstration" &&
        style.yellow("Synthetic data: it says nothing about any host, workflow or provider."),
    ),
    ...result.groups.map((group) => groupBlock(group, style)),
    style.dim("Mean ± sample standard deviation; – means not supplied. Nothing is ranked."),
  );
}

function groupBlock(group: Group, style: Style): string {
  const { controlled, differences } = group.comparability;
  const abreast = Math.max(1, Math.floor((style.columns - TITLE_COLUMNS) / SYSTEM_COLUMNS));
  const tables: string[] = [];
  for (let first = 0; first < group.systems.length; first += abreast) {
    tables.push(comparison(group.systems.slice(first, first + abreast), differences, style));
  }
  const verdict = controlled
    ? style.green("Controlled: only the system differs")
    : style.yellow(paragraph(`Not controlled: ${differences.map(inWords).join(", ")}`, style));
  return lines(
    style.bold(oneLine(`${group.task_id} / ${group.comparison_group}`)),
    verdict,
    blocks(...tables),
  );
}

function inWords(name: string): string {
  return name.replaceAll("_", " ");
}

function comparison(systems: SystemSummary[], differences: string[], style: Style): string {
  const fit = (text: string): string => clipToWidth(text, SYSTEM_COLUMNS - 2);
  const row = (title: string, cell: (system: SystemSummary) => string): string[] => [
    style.dim(title),
    ...systems.map(cell),
  ];
  const conditions = differences.filter((name) => name !== "budget_not_fully_recorded");
  return table(style, null, [
    row("System", ({ system_id }) => style.cyan(fit(system_id))),
    row("Mode", ({ mode }) => fit(mode)),
    ...conditions.map((name) =>
      row(inWords(name), (system) => style.yellow(fit(condition(system, name))))
    ),
    row("Runs", runCounts),
    ...Object.entries(ROWS).map(([metric, [title, decimals]]) =>
      row(title, (system) => figure(system, metric as Metric, decimals))
    ),
  ]);
}

/** The value of something that differs between the systems of a group. */
function condition(system: SystemSummary, name: string): string {
  const { controls, evaluator, measurement_basis } = system;
  const limits = Object.entries(controls.budget).map(([name, limit]) => `${name} ${limit ?? "–"}`);
  const values: Record<string, string> = {
    ...controls,
    tools: controls.tools.join(", "),
    budget: limits.join(", "),
    evaluator: evaluator ? `${evaluator.name} ${evaluator.version}` : "",
    measurement_basis,
  };
  return values[name] || "–";
}

function runCounts({ run_count, failed_runs, incomplete_runs }: SystemSummary): string {
  return [
    run_count,
    failed_runs > 0 && `${failed_runs} failed`,
    incomplete_runs > 0 && `${incomplete_runs} incomplete`,
  ].filter(Boolean).join(", ");
}

function figure({ metrics, run_count }: SystemSummary, metric: Metric, decimals: number): string {
  const { n, mean, sample_stddev } = metrics[metric];
  if (mean === null) return "–";
  const spread = sample_stddev === null ? "" : ` ± ${sample_stddev.toFixed(decimals)}`;
  return mean.toFixed(decimals) + spread + (n < run_count ? ` (${n} of ${run_count})` : "");
}
