import { plural } from "../../base/text/strings.ts";
import { clipToWidth } from "../../base/text/width.ts";
import type { OperationReport, ProviderReport, ProvidersReport } from "../../web/describe.ts";
import type { MergedHit, TargetResult } from "../../web/search/merge.ts";
import type { MergeReport } from "../../web/search/merge_input.ts";
import type { SearchResult } from "../../web/search/search.ts";
import type { Failure } from "../../web/transport/failure.ts";
import { blocks, fitLine, hanging, lines, type Style, table } from "../terminal/style.ts";
import { entry, ENTRY_MARGIN, urlView } from "./parts/entry.ts";

export function providersView({ providers }: ProvidersReport, style: Style): string {
  const probed = providers.some(({ status }) => status);
  const role = ({ default_role, missing }: OperationReport): string =>
    (default_role === "not_selected" ? style.dim("if named") : default_role) +
    (missing.length > 0 ? style.yellow(" (needs a key)") : "");
  const rows = providers.map((report) => [
    style.bold(report.provider),
    role(report.operations.search),
    role(report.operations.fetch),
    report.auth_mode === "api_key" && report.operations.search.missing.length === 0
      ? style.green(report.credential_env)
      : style.dim("none"),
    probeCell(report, style),
  ]);
  return blocks(
    table(style, ["Provider", "Search", "Read", "Key", probed ? "Probe" : ""], rows),
    lines(
      ...providers.map((one) => one.status === "error" && failureLine(one.provider, one, style)),
    ),
    style.dim(lines(
      "To enter a key: bookmark-research setup",
      "To try a real search and read: bookmark-research readiness --test-retrieval",
    )),
  );
}

function probeCell(report: ProviderReport, style: Style): string {
  if (report.status === "error") return style.red("failed");
  if (report.status !== "ok") return report.status ? style.dim("not probed") : "";
  const unfit = [!report.can_search && "search", !report.can_fetch && "read"].filter(Boolean);
  return unfit.length > 0 ? style.yellow(`cannot ${unfit.join(" or ")}`) : style.green("ok");
}

export function webSearchView(result: SearchResult, style: Style): string {
  const several = result.targets.length > 1;
  const failures = result.batches.filter(({ status }) => status === "error").map((batch) =>
    failureLine(batch.provider + (several ? `, ${quoted(batch.query)}` : ""), batch, style)
  );
  const { skipped_providers: skipped } = result.routing;
  return blocks(
    ...result.targets.map((target) => targetBlock(target, style)),
    lines(
      ...failures,
      ...result.withheld_queries.map(({ query, reason }) =>
        hanging(style, style.yellow(`${several ? quoted(query) : "Withheld"}: `), reason)
      ),
      skipped.length > 0 && style.dim(`Not asked, for lack of a key: ${skipped.join(", ")}`),
    ),
  );
}

function quoted(query: string): string {
  return `"${clipToWidth(query, 30)}"`;
}

export function mergeView({ targets, errors, invalid_results }: MergeReport, style: Style): string {
  return blocks(
    ...targets.map((target) => targetBlock(target, style)),
    lines(
      ...errors.map(({ batch, error }) => hanging(style, style.red(`batches[${batch}]: `), error)),
      ...invalid_results.map(({ batch, result, error }) =>
        hanging(style, style.yellow(`batches[${batch}].results[${result}]: `), error)
      ),
    ),
  ) || "There is nothing to merge.";
}

/** Who failed, in what way, and what to do. */
export function failureLine(who: string, failure: Partial<Failure>, style: Style): string {
  const { error, error_kind, http_status, retry_after_seconds: wait } = failure;
  const facts = [error_kind, http_status && `HTTP ${http_status}`, wait && `retry in ${wait} s`];
  return hanging(style, style.red(`${who}: `), `${error} (${facts.filter(Boolean).join(", ")})`);
}

const TARGET_REMARKS = {
  ok: "",
  empty: "",
  partial: ", and some searches failed",
  error: ": every search failed",
  missing: ": not searched",
};

function targetBlock({ target, status, results }: TargetResult, style: Style): string {
  const summary = plural(results.length, "result") + TARGET_REMARKS[status];
  return blocks(
    `${style.bold(fitLine(style, target, 40))}  ${style.dim(summary)}`,
    ...results.map((hit) => hitBlock(hit, style)),
  );
}

function hitBlock({ url, title, snippet, sources }: MergedHit, style: Style): string {
  const finders = [...new Set(sources.map(({ provider }) => provider))].join(", ");
  return entry(
    style,
    { url, title },
    `${fitLine(style, title ?? url, ENTRY_MARGIN + finders.length + 2)}  ${style.dim(finders)}`,
    lines(urlView(style, url), snippet && style.dim(fitLine(style, snippet, ENTRY_MARGIN))),
  );
}
