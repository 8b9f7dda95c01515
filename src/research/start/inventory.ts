import { UserError } from "../../base/errors.ts";
import { hashJson, sha256 } from "../../base/hash.ts";
import { argument, say, tool } from "../../base/message.ts";
import { compareText } from "../../base/text/strings.ts";
import { retrievalKey } from "../../base/url.ts";
import type { UrlKind } from "../../base/url_privacy.ts";
import type { FocusedBookmark, Instance, InventoryEntry, SourceScope } from "../task/model.ts";

/** A task's whole input, before a subset is taken. */
export interface Input {
  kind: SourceScope["input"];
  source_ids: string[];
  version: string | null;
  /** Each exact URL, with every place where it stands. */
  instances: Map<string, Instance[]>;
  focus: FocusedBookmark[];
  /** The URLs that `select` or `bookmark_refs` name. */
  named: string[];
  /** Where the input lies, if it is a single source. */
  origin?: { path: string; kind: string };
}

export interface FrozenInventory {
  source_scope: SourceScope;
  entries: InventoryEntry[];
}

export function entryId(url: string): string {
  return `u-${sha256(url).slice(0, 32)}`;
}

export function instanceId(identity: (string | number)[]): string {
  return `b-${hashJson(identity).slice(0, 32)}`;
}

/** A plain list of URLs as input. An empty one makes a task of questions only. */
export function listInput(urls: string[]): Input {
  const instances = new Map<string, Instance[]>();
  urls.forEach((url, input_index) =>
    instances.getOrInsert(url, []).push({ id: instanceId([url, input_index]), input_index })
  );
  const isEmpty = urls.length === 0;
  const version = isEmpty ? null : hashJson(urls);
  return {
    kind: isEmpty ? "none" : "urls",
    source_ids: [],
    version,
    instances,
    focus: [],
    named: [],
  };
}

/** One entry for each selected URL, ordered by ID. Of the rest only the counts are kept. */
export function freezeInventory(
  input: Input,
  scope: { mode: SourceScope["mode"]; inventoryIds?: string[]; kindOf: (url: string) => UrlKind },
): FrozenInventory {
  const all = [...input.instances.keys()];
  const selected = scope.mode === "whole"
    ? all
    : scope.inventoryIds?.length
    ? urlsWithIds(all, scope.inventoryIds)
    : [...new Set(input.named)];
  const entries = selected.map((url) => ({
    id: entryId(url),
    original_url: url,
    retrieval_url: retrievalKey(url),
    url_kind: scope.kindOf(url),
    instances: input.instances.get(url)!,
  })).sort((a, b) => compareText(a.id, b.id));
  const countInstances = (urls: string[]): number =>
    urls.reduce((count, url) => count + input.instances.get(url)!.length, 0);
  return {
    source_scope: {
      mode: scope.mode,
      input: input.kind,
      source_ids: input.source_ids,
      input_version: input.version,
      selected_urls: selected.length,
      selected_instances: countInstances(selected),
      total_urls: all.length,
      total_instances: countInstances(all),
    },
    entries,
  };
}

/** The content of `inventory.json`. One entry a line is compact, and lets `grep` find an entry. */
export function formatInventory(research_id: string, frozen: FrozenInventory): string {
  const { source_scope, entries } = frozen;
  return `{
  "research_id": ${JSON.stringify(research_id)},
  "source_scope": ${JSON.stringify(source_scope)},
  "entries": [${entries.map((entry) => `\n    ${JSON.stringify(entry)}`).join(",")}
  ]
}
`;
}

function urlsWithIds(urls: string[], ids: string[]): string[] {
  const byId = new Map(urls.map((url) => [entryId(url), url]));
  const unknown = ids.find((id) => !byId.has(id));
  if (unknown === undefined) return ids.map((id) => byId.get(id)!);
  throw new UserError(
    say`${argument("inventory_ids")} holds ${unknown}, which is no URL of this input. Take the
      IDs from ${tool("research_inventory")} of a task on the same input, or use select.`,
  );
}
