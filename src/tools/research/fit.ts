/** Shortens a task's results when they are too large for an agent's page. */
import { fitRows, fitValue, type Room } from "../../base/results/fit.ts";
import { jsonBytes } from "../../base/results/paging.ts";
import type { TaskSearchResult } from "../../research/operations/search.ts";
import type { BatchResult, EntryResult } from "../../research/records/record.ts";
import type { Overview } from "../../research/status/overview.ts";
import type { TaskList } from "../../research/status/task_list.ts";
import { SECTIONS } from "../../research/task/fields.ts";

type Records = { items: object[]; file: string };

export function fitRecords(page: Records, room: Room): Records {
  return fitRows(page, room, ["items"], page.file);
}

export function fitStatus(result: TaskList | Records | Overview, room: Room): object {
  if ("tasks" in result) return fitRows(result, room, ["tasks"]);
  return "items" in result ? fitRecords(result, room) : fitOverview(result, room);
}

/** The previews take what room the rest leaves, section by section. */
export function fitOverview({ previews, ...rest }: Overview, { maxBytes }: Room): object {
  const head = fitValue(rest, maxBytes * 0.75);
  let room = maxBytes - jsonBytes(head);
  const kept = Object.fromEntries(SECTIONS.map((section) => {
    const items = [...previews[section]];
    while (items.length > 0 && jsonBytes(items) > room) items.pop();
    room -= jsonBytes(items);
    return [section, items];
  }));
  const previews_cut = SECTIONS.filter((section) => kept[section]!.length < rest.counts[section]);
  return { ...head, previews: kept, previews_cut };
}

/** Cuts the lists inside each entry's result, so that no entry loses its result or its refusal. */
export function fitRecorded(result: EntryResult | BatchResult, { maxBytes }: Room): object {
  if ("recorded" in result) return { ...result, recorded: fitValue(result.recorded, maxBytes) };
  const share = (maxBytes - jsonBytes({ ...result, results: [] })) / result.results.length;
  return { ...result, results: result.results.map((each) => fitValue(each, share)) };
}

/** A result that loses more than the ends of its snippets names the file that has it all. */
export async function fitTaskSearch(
  { result, ...rest }: TaskSearchResult,
  { maxBytes }: Room,
): Promise<object> {
  const { fitSearch } = await import("../../web/search/fit_search.ts");
  const receipt = fitValue(rest, maxBytes / 8);
  const pointer = { truncated: true, file: rest.outcome_file };
  const fitted = result && fitSearch(result, maxBytes - jsonBytes([receipt, pointer]));
  return { ...receipt, result: fitted?.note ? { ...fitted, ...pointer } : fitted };
}
