import { join } from "node:path";
import { randomHex, sha256 } from "../../base/hash.ts";
import { ensureDirectory, removeTree, writeDurably } from "../../base/storage/files.ts";
import { formatJson } from "../../base/storage/json.ts";
import { plural } from "../../base/text/strings.ts";
import type { Context } from "../../settings/context.ts";
import type { Settings } from "../../settings/schema.ts";
import { loadSettings } from "../../settings/settings.ts";
import { PROVIDER } from "../../web/providers/mod.ts";
import { readersFrom } from "../../web/read/waterfall.ts";
import { addQuestion } from "../records/conclusions.ts";
import { type Overview, overview } from "../status/overview.ts";
import { planBudget } from "../task/budget.ts";
import { entryKinds, privacyDigest } from "../task/entry_kind.ts";
import { MAX_URLS_PER_FETCH } from "../task/fields.ts";
import type {
  FetchPlan,
  Language,
  Placement,
  SourceScope,
  TaskPlan,
  TaskState,
} from "../task/model.ts";
import { register } from "../task/registry.ts";
import { CONTEXT_FILE, INVENTORY_FILE } from "../task/store/schema.ts";
import { Task } from "../task/task.ts";
import { countSaved, type FirstStep, firstStep } from "./first_step.ts";
import {
  formatInventory,
  freezeInventory,
  type FrozenInventory,
  type Input,
  listInput,
} from "./inventory.ts";
import { libraryInput } from "./library_input.ts";
import { type FallbackReason, preparePlace } from "./placement.ts";
import { scopeMode, type StartRequest } from "./request.ts";

export interface StartResult extends Overview, FirstStep {
  output: { placement: Placement; path: string; fallback_reason: FallbackReason | null };
  work_directory: string;
  initial_fetch_plan: FetchPlan;
}

/** What a task takes from one that it succeeds. */
interface Inheritance extends Pick<TaskPlan, "has_ledger"> {
  /** Writes to the new task before anyone else can see it. */
  fill?: (task: Task) => void;
}

export async function startTask(context: Context, request: StartRequest): Promise<StartResult> {
  const mode = scopeMode(request);
  const usesLibrary = request.source_ids?.length || request.bookmark_refs?.length || request.select;
  const input = usesLibrary ? await libraryInput(context, request) : listInput(request.urls ?? []);
  const { output, saved_pages } = await createTask(context, { request, mode, input });

  using task = Task.open(output.path, context.now);
  const added = {
    output,
    work_directory: task.path("work"),
    initial_fetch_plan: task.plan.initial_fetch_plan,
  };
  return { ...overview(context, task), ...added, ...firstStep(context, task.id, saved_pages) };
}

/** Freezes the input and creates the task's folder, which appears whole or not at all. */
export async function createTask(
  context: Context,
  { request, mode, input }: { request: StartRequest; mode: SourceScope["mode"]; input: Input },
  inheritance: Inheritance = { has_ledger: true },
): Promise<Pick<StartResult, "output" | "saved_pages">> {
  const settings = loadSettings(context);
  const kindOf = entryKinds(settings);
  const frozen = freezeInventory(input, { mode, inventoryIds: request.inventory_ids, kindOf });
  const saved_pages = await countSaved(context, frozen.entries);
  const readsDirectly = !request.providers && settings.direct.enabled;
  const forProviders = readsDirectly ? 0 : frozen.entries.length - saved_pages.with_text;
  const { root, ...place } = preparePlace(context, settings, input, request.output_directory);

  const id = `r-${randomHex(16)}`;
  const draft = join(root, `.${id}.tmp`);
  const path = join(root, id);
  context.progress(`Freezing ${plural(frozen.entries.length, "URL")}`);
  try {
    writeTask(context, draft, {
      id,
      request,
      settings,
      input,
      frozen,
      forProviders,
      ...inheritance,
    });
    Deno.renameSync(draft, path);
    const created_at = context.now().toISOString();
    await register(context, id, { path, created_at, placement: place.placement });
  } catch (error) {
    [draft, path].forEach(removeTree);
    throw error;
  }
  return { output: { ...place, path }, saved_pages };
}

interface NewTask extends Inheritance {
  id: string;
  request: StartRequest;
  settings: Settings;
  input: Input;
  frozen: FrozenInventory;
  /** How many URLs would cost budget. A saved page costs none, nor does a direct read. */
  forProviders: number;
}

function writeTask(context: Context, directory: string, newTask: NewTask): void {
  const { id, request, input, frozen } = newTask;
  ensureDirectory(join(directory, "work"));
  const inventory = formatInventory(id, frozen);
  writeDurably(join(directory, INVENTORY_FILE), inventory);
  writeDurably(join(directory, CONTEXT_FILE), formatJson({ bookmark_context: input.focus }));

  const { plan, state } = firstHeader(newTask, sha256(inventory), context.now().toISOString());
  using task = Task.create(directory, context.now, plan, state);
  task.write(() => {
    for (const question of request.questions) addQuestion(task, question);
    for (const bookmark of input.focus) task.focusedBookmarks.put(bookmark.id, bookmark);
    for (const entry of frozen.entries) task.queue.add(task.inventory.put(entry.id, entry));
    // An update chooses its bookmarks by the same filter.
    task.log("start", id, { select: request.select });
    newTask.fill?.(task);
  });
}

function firstHeader(
  { id, request, settings, frozen, forProviders, has_ledger }: NewTask,
  inventory_sha256: string,
  now: string,
): { plan: TaskPlan; state: TaskState } {
  const { search } = settings;
  const readers = request.providers ?? readersFrom(settings);
  const batchSize = PROVIDER[readers[0]!].readsPerUrl ? 1 : MAX_URLS_PER_FETCH;
  const urls = { all: frozen.entries.length, forProviders };
  const planned = planBudget(urls, batchSize, request.budget ?? {});
  return {
    plan: {
      research_id: id,
      brief: request.brief,
      scope: request.scope ?? "",
      language: request.language ?? reportLanguage(settings, request.brief),
      created_at: now,
      providers: request.providers ?? search.providers,
      search_fallback_providers: request.providers ? [] : search.fallback_providers,
      fetch_providers: readers,
      source_scope: frozen.source_scope,
      initial_fetch_plan: planned.plan,
      inventory_sha256,
      has_ledger,
    },
    state: {
      status: "active",
      updated_at: now,
      budget: planned.budget,
      usage: { search_calls: 0, fetch_calls: 0, rounds: 0 },
      conclusion: null,
      earlier_reports: [],
      privacy_sha256: privacyDigest(settings),
    },
  };
}

/** A Chinese brief often names products in Latin letters, so words are weighed, not letters. */
function reportLanguage({ research }: Settings, brief: string): Language {
  if (research.response_language !== "auto") return research.response_language;
  const prose = brief.replace(/https?:\/\/[!-~]+/g, "");
  const count = (pattern: RegExp): number => prose.match(pattern)?.length ?? 0;
  const isJapaneseOrKorean = count(/[\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/gu) > 2;
  return !isJapaneseOrKorean && count(/\p{sc=Han}/gu) > count(/\p{sc=Latin}+/gu) ? "zh" : "en";
}
