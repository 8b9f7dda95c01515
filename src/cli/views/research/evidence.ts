import type { TextPage } from "../../../base/results/paging.ts";
import { plural } from "../../../base/text/strings.ts";
import { wrap } from "../../../base/text/wrap.ts";
import type { FetchResult } from "../../../research/operations/fetch_result.ts";
import type { ImportResult } from "../../../research/operations/import.ts";
import type { Receipt } from "../../../research/operations/lifecycle.ts";
import type { TaskSearchResult } from "../../../research/operations/search.ts";
import type { BatchResult, EntryResult } from "../../../research/records/record.ts";
import type { ItemPage } from "../../../research/status/sections.ts";
import type { Instance, InventoryEntry, Source } from "../../../research/task/model.ts";
import { textAgeOf } from "../../../web/read/text_age.ts";
import type { Values } from "../../command/command.ts";
import {
  blocks,
  facts,
  fitLine,
  indent,
  lines,
  morePages,
  type Style,
  table,
} from "../../terminal/style.ts";
import { fittedTable, minuteOf, stateWord } from "./parts.ts";

const REPLAYED = "This was done before, so nothing was repeated.";

export function sourcesTable(style: Style, sources: Source[]): string {
  const rows = sources.map(({ id, provider, extraction_status, sha256, review, url }) => [
    style.cyan(id),
    provider,
    // Only text can be reviewed, so one word says how far a source has come.
    stateWord(style, sha256 ? review.verdict : extraction_status),
    url,
  ]);
  return rows.length > 0 ? table(style, ["Source", "Provider", "State", "URL"], rows) : "";
}

export function inventoryView(page: ItemPage<InventoryEntry>, style: Style): string {
  if (page.items.length === 0) return "No URLs here.";
  const entries = page.items.map(({ id, original_url, url_kind, instances }) =>
    lines(
      style.cyan(original_url) + (url_kind === "web" ? "" : `  ${style.yellow(url_kind)}`),
      indent(lines(style.dim(id), ...instances.map((each) => fitLine(style, placeOf(each), 2)))),
    )
  );
  return blocks(...entries, morePages(style, page));
}

function placeOf(instance: Instance): string {
  if ("input_index" in instance) return `number ${instance.input_index + 1} of the list`;
  const cards = instance.appearances.map(({ label }) => label).filter(Boolean).join(", ");
  return [...instance.folder_path, instance.title].join(" / ") + (cards && ` (${cards})`);
}

export function sourceView(page: TextPage & { source: Source }, style: Style): string {
  const { source } = page;
  const supplied = source.origin === "supplied" ? ", supplied by the caller" : "";
  return blocks(
    facts(style, [
      ["Title", source.title],
      ["URL", style.cyan(source.url)],
      ["Read", `${minuteOf(source.retrieved_at)} by ${source.provider}${supplied}`],
      ["Text", textAgeOf(source)],
      ["Review", stateWord(style, source.review.verdict)],
    ]),
    wrap(page.text.trim(), style.columns),
    morePages(style, page),
  );
}

export function importView({ sources, replayed }: ImportResult, style: Style): string {
  return blocks(sourcesTable(style, sources), replayed && style.dim(REPLAYED));
}

export function fetchView(result: FetchResult, style: Style, args: Values): string {
  const { remaining_entries, remaining, undecided_entries = [] } = result;
  const undecided = undecided_entries.map((entry) => [entry.url_kind, entry.original_url]);
  return blocks(
    sourcesTable(style, result.sources as Source[]),
    undecided.length > 0 &&
      lines(
        "Not sent to any provider, so these need a decision:",
        indent(fittedTable(style, null, undecided)),
      ),
    receiptView(result, style),
    `${plural(remaining_entries, "URL")} left to ${args.retry ? "try again" : "read"}; ` +
      `${plural(remaining.fetch_calls, "read")} left in the budget.`,
  );
}

export function searchView(outcome: TaskSearchResult, style: Style): string {
  const { result, remaining } = outcome;
  const questions = (result?.targets ?? []).map(({ target, status, results }) =>
    lines(
      `${style.bold(target)}  ${stateWord(style, status)}`,
      ...results.map(({ title, url }) =>
        indent(lines(fitLine(style, title ?? "", 2), style.cyan(url)))
      ),
    )
  );
  return blocks(
    ...questions,
    receiptView(outcome, style),
    `${plural(remaining.search_calls, "search", "searches")} and ` +
      `${plural(remaining.rounds, "round")} left in the budget.`,
  );
}

function receiptView({ problems, next_action, replayed }: Receipt, style: Style): string {
  return lines(
    ...problems.map((problem) => style.yellow(wrap(problem, style.columns))),
    next_action && wrap(String(next_action), style.columns),
    replayed && style.dim(REPLAYED),
  );
}

export function recordView(result: EntryResult | BatchResult, style: Style): string {
  const recorded = ("results" in result ? result.results : [result]).map(({ kind, id }) =>
    `Recorded ${kind.replaceAll("_", " ")}${id ? ` ${style.cyan(id)}` : ""}.`
  );
  return lines(...recorded, result.replayed && style.dim(REPLAYED));
}
