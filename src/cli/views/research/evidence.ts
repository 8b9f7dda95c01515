import { groupDigits, plural } from "../../../base/text/strings.ts";
import { wrap } from "../../../base/text/wrap.ts";
import type { FetchResult } from "../../../research/operations/fetch_result.ts";
import type { ImportResult } from "../../../research/operations/import.ts";
import type { Receipt } from "../../../research/operations/lifecycle.ts";
import type { TaskSearchResult } from "../../../research/operations/search.ts";
import type { Excerpt } from "../../../research/reading/shown.ts";
import type { SourcePage } from "../../../research/reading/source_page.ts";
import type { BatchResult, EntryResult } from "../../../research/records/record.ts";
import type { RecordedScreening } from "../../../research/records/screening.ts";
import type { ItemPage } from "../../../research/status/sections.ts";
import type { Instance, InventoryEntry, Source } from "../../../research/task/model.ts";
import { textAgeOf } from "../../../web/read/text_age.ts";
import type { Values } from "../../command/command.ts";
import {
  blocks,
  facts,
  fitLine,
  hanging,
  indent,
  lines,
  morePages,
  type Style,
  table,
} from "../../terminal/style.ts";
import { notice } from "../parts/prose.ts";
import { fittedTable, minuteOf, stateWord } from "./parts.ts";

const REPLAYED = "This was done before, so nothing was repeated.";

export function sourcesTable(style: Style, sources: Partial<Source>[]): string {
  const rows = sources.map(({ id, provider, extraction_status, sha256, review, url }) => [
    style.cyan(id!),
    provider ?? "",
    // Only text can be reviewed, so one word says how far a source has come.
    stateWord(style, sha256 ? review!.verdict : extraction_status ?? "extracted"),
    url ?? "",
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

export function sourceView(page: SourcePage, style: Style): string {
  const { source, text, hits } = page;
  const own = "review" in source ? source : undefined;
  return blocks(
    facts(style, [
      ["Title", source.title],
      ["URL", style.cyan(source.url)],
      ["Read", minuteOf(source.retrieved_at) + (own ? readerOf(own) : "")],
      ["Text", own && textAgeOf(own)],
      ["Review", own && stateWord(style, own.review.verdict)],
    ]),
    hits === 0 && style.yellow("No passage matches. The text begins:"),
    text && wrap(text.trim(), style.columns),
    passagesView(page, style),
    morePages(style, { ...page, next_offset: page.next_offset ?? null }),
  );
}

function readerOf({ provider, origin, saved_caveats }: Source): string {
  const reader = saved_caveats ? ", from the saved pages" : ` by ${provider}`;
  return reader + (origin === "supplied" ? ", supplied by the caller" : "");
}

function passagesView({ passages = [] }: Excerpt, style: Style): string {
  return blocks(...passages.map(({ id, text }) => lines(style.dim(id), wrap(text, style.columns))));
}

export function importView({ sources, replayed }: ImportResult, style: Style): string {
  return blocks(sourcesTable(style, sources), replayed && style.dim(REPLAYED));
}

export function fetchView(result: FetchResult, style: Style, args: Values): string {
  const { remaining_entries, remaining, undecided_entries = [] } = result;
  const undecided = undecided_entries.map((entry) => [entry.url_kind, entry.original_url]);
  return blocks(
    sourcesTable(style, result.sources),
    ...result.sources.filter(({ hits }) => hits).map((source) =>
      lines(style.bold(`${source.id}  ${source.title ?? source.url}`), passagesView(source, style))
    ),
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
    ...problems.map((problem) => notice(problem, style)),
    next_action && wrap(String(next_action), style.columns),
    replayed && style.dim(REPLAYED),
  );
}

export function recordView(result: EntryResult | BatchResult, style: Style): string {
  const batch = "results" in result ? result : undefined;
  const records = "results" in result ? result.results : [{ ...result.recorded, ...result }];
  return lines(
    ...records.map((record) => recordedView(record, style)),
    ...(batch?.refused ?? []).map(({ index, problem }) =>
      hanging(style, `${style.red("Refused")} entries[${index}]: `, String(problem))
    ),
    batch?.next_action && wrap(String(batch.next_action), style.columns),
    result.replayed && style.dim(REPLAYED),
  );
}

function recordedView(
  record: { kind: string; id: string | null } & Partial<Omit<RecordedScreening, "id">>,
  style: Style,
): string {
  const { kind, id, settled, still_open = [], warnings = [] } = record;
  const effect = settled === undefined ? "" : `, which settles ${plural(settled, "URL")}`;
  return lines(
    `Recorded ${kind.replaceAll("_", " ")}${id ? ` ${style.cyan(id)}` : ""}${effect}.`,
    ...warnings.map((warning) => notice(warning, style)),
    ...still_open.map(({ count, advice, urls }) =>
      lines(
        hanging(style, `  ${groupDigits(count)} still open: `, String(advice)),
        ...urls.map((url) => style.cyan(`    ${fitLine(style, url, 4)}`)),
      )
    ),
  );
}
