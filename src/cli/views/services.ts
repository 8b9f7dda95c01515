import { oneLine, plural } from "../../base/text/strings.ts";
import type { ServicesOverview } from "../../services/jobs/access.ts";
import type { JobResult } from "../../services/jobs/follow.ts";
import type { PreparedRequest } from "../../services/jobs/request.ts";
import type { JobSummary } from "../../services/jobs/summary.ts";
import type { Candidate, Routing } from "../../services/routing/route.ts";
import { blocks, indent, lines, morePages, type Style, table } from "../terminal/style.ts";
import { commandView } from "./library/sources.ts";
import { details, paragraph } from "./parts/prose.ts";

export function routeView(routing: Routing, style: Style): string {
  const { depth, selected, candidates, fallback } = routing;
  const route = ({ route_id, entrypoint, missing }: Candidate): string => {
    const name = route_id + (entrypoint ? ` (${entrypoint})` : "");
    if (route_id === selected?.route_id) return style.green(`→ ${name}`);
    if (fallback.remaining_routes.includes(route_id)) return `  ${name}`;
    return lines(
      style.dim(`  ${route_id}${missing.length > 0 ? "" : " (ruled out)"}`),
      missing.length > 0 && style.yellow(paragraph(`needs ${missing.join(" and ")}`, style, 4)),
    );
  };
  return blocks(
    lines(style.bold(`Routes for ${depth} research, best first`), ...candidates.map(route)),
    details(style, [
      ["Next", routing.next_action],
      ["Tools", routing.workflow.join(" → ")],
    ]),
    style.dim(paragraph(lines(...routing.missing_or_unconfirmed), style)),
  );
}

export function servicesView(overview: ServicesOverview, style: Style): string {
  const rows = overview.providers.map((service) => {
    const { provider, credential_env, credential_configured, defaults } = service;
    return [
      provider + (provider === overview.default_provider ? " (default)" : ""),
      `${credential_env} ${credential_configured ? style.green("set") : style.dim("not set")}`,
      String(defaults.model ?? defaults.processor),
      service.cancel_supported ? "yes" : "no",
    ];
  });
  return blocks(
    table(style, ["Service", "Key", "Runs on", "Can cancel"], rows),
    overview.enabled
      ? "Paid jobs are on."
      : "Paid jobs are off. `bookmark-research setup` turns them on.",
  );
}

export function preparedView(prepared: PreparedRequest, style: Style): string {
  const { endpoint, payload: { input, ...fields }, source_scope: scope } = prepared;
  const rows = Object.entries(fields)
    .map(([name, value]): [string, string] => [name, JSON.stringify(value)]);
  const entries = `${plural(scope.selected_entries, "entry", "entries")} of the task: ` +
    `${scope.sent_with_url} with a URL, ${scope.sent_by_id_alone} by ID alone.`;
  return blocks(
    lines(style.bold(`POST ${endpoint}`), details(style, rows)),
    lines(style.dim("input"), paragraph(String(input), style, 2)),
    lines(scope.selected_entries > 0 && entries, style.dim("Nothing was sent.")),
  );
}

export function jobView(job: JobSummary, style: Style): string {
  const { external_id, status, provider_status, failure_reason, observation_error } = job;
  const detail = failure_reason ?? (provider_status === status ? null : provider_status);
  return blocks(
    details(style, [
      ["Run", external_id + (job.replayed ? " (replayed; nothing was sent)" : "")],
      ["Service", `${job.provider} ${job.provider_run_id ?? ""}`],
      ["Status", status.replace("_", " ") + (detail ? ` (${detail})` : "")],
      ["Last seen", job.observed_at?.replace(/T(.{8}).*/, " $1 UTC")],
      ["Problem", observation_error && String(observation_error.error)],
      ["Report", job.report_path, "whole"],
    ]),
    nextStepView(job, style),
  );
}

/** A step that calls a tool ends, for a person, in the command to paste. */
function nextStepView(job: JobSummary, style: Style): string {
  const advice = paragraph(String(job.next_step ?? ""), style);
  const step = job.next_tool?.replace("research_service_", "");
  if (step === undefined) return advice;
  const words = ["research", "service", step, ...argumentsFor(step, job)];
  return lines(advice, indent(commandView(words, style)));
}

function argumentsFor(step: string, job: JobSummary): string[] {
  const { external_id, operation_id, provider, research_id, question_id } = job;
  switch (step) {
    case "attach":
      return [
        ...["--operation-id", operation_id, "--provider", provider],
        ...research_id ? ["--research-id", research_id] : [],
        ...["--run-id", "RUN_ID"],
      ];
    case "import":
      return [
        ...[external_id, "--operation-id", `import-${operation_id}`],
        ...question_id ? [] : ["--question-id", "QUESTION_ID"],
      ];
    default:
      return [external_id, "--refresh"];
  }
}

export function resultView(result: JobResult, style: Style): string {
  if (result.text === null) return jobView(result, style);
  const urls = new Set(result.citations.map(({ url }) => oneLine(url)));
  return blocks(
    paragraph(result.text.trimEnd(), style),
    morePages(style, result),
    lines(
      style.yellow(`${plural(result.citation_count, "citation")}, unchecked`),
      indent(lines(...urls)),
    ),
    jobView(result, style),
  );
}
