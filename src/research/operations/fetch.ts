import { UserError } from "../../base/errors.ts";
import type { Context } from "../../settings/context.ts";
import type { ProviderName } from "../../settings/schema.ts";
import { loadSettings } from "../../settings/settings.ts";
import { readCost } from "../../web/read/attempt.ts";
import { canReadDirectly } from "../../web/read/direct_round.ts";
import { planUrls, readPages } from "../../web/read/waterfall.ts";
import { withAllTexts } from "../evidence_index.ts";
import type { SavedCopy } from "../reading/page_texts.ts";
import { callsForUntried, remainingBudget } from "../task/budget.ts";
import { followPrivacySettings } from "../task/entry_kind.ts";
import { DEFAULT_MAX_AGE_DAYS } from "../task/fields.ts";
import { namesProviders } from "../task/model/task.ts";
import type { Task } from "../task/task.ts";
import { Availability } from "./availability.ts";
import { EvidenceSaver } from "./evidence_saver.ts";
import { type FetchResult, fetchResult } from "./fetch_result.ts";
import { admitFallback, refundUnsent, sendOnce } from "./lifecycle.ts";
import { copiesToReuse, withCopies } from "./reuse.ts";

export interface FetchRequest {
  operation_id: string;
  question_id: string;
  urls?: string[];
  next?: number;
  retry: boolean;
  provider?: ProviderName;
  max_characters: number;
  preview_characters: number;
  max_age_days?: number;
  find?: string[];
  detail?: "brief" | "full";
}

/**
 * Reads the named pages, or the next of the inventory, and saves each attempt as a source. For the
 * next ones, a text that is already saved takes the place of a read.
 */
export async function fetchForTask(
  context: Context,
  task: Task,
  { find, detail, ...request }: FetchRequest,
): Promise<FetchResult> {
  const { operation_id, question_id, next, retry, max_age_days = DEFAULT_MAX_AGE_DAYS } = request;
  if (!request.urls === !next) throw new UserError("Give exactly one of urls and next.");
  if (retry && !next) throw new UserError("retry goes with next. Named urls are always read.");
  const availability = new Availability(context, "fetch");
  let readers = request.provider ? [request.provider] : task.plan.fetch_providers;
  // Reading from the sites is free. With that on, the budget is charged only when a page turns out
  // to need a provider.
  const direct = !request.provider && !namesProviders(task.plan) && canReadDirectly(context);
  const stage = retry ? "failed" : "untried";
  const evidence = new EvidenceSaver(task, { operation_id, question_id });

  let copies: SavedCopy[] = [];
  const unsaved = (urls: string[]): string[] =>
    urls.filter((url) => !copies.some((copy) => copy.url === url));

  // `find` and `detail` only shape the answer, so a replay may ask for others.
  const { replayed } = await sendOnce(task, request, {
    withIndex: next ? (work) => withAllTexts(context, work, { except: task }) : undefined,
    plan(index) {
      task.questions.require(question_id);
      followPrivacySettings(loadSettings(context), task);
      const urls = [...new Set(request.urls ?? task.queue.next(stage, next!))];
      if (urls.length === 0) return undefined;
      copies = index ? copiesToReuse(task, index, urls, max_age_days) : [];
      const sendable = direct ? [] : planUrls(context, unsaved(urls)).sendable;
      if (sendable.length > 0) readers = readyFirst(task, availability, readers, sendable);
      const fetch_calls = readCost(readers[0]!, sendable);
      return { kind: "fetch", question_id, urls, cost: { fetch_calls } };
    },
    async send(operation) {
      const urls = unsaved(operation.urls!);
      if (urls.length === 0) return withCopies(task, operation, copies);
      const reserved = (): number => direct ? 0 : callsForUntried(task);
      const reading = await readPages(context, {
        urls,
        readers,
        direct,
        admit: ({ role, provider, cost }) =>
          (role === "primary" && !direct) ||
          (availability.isReady(provider) &&
            admitFallback(task, operation, { unit: "fetch_calls", cost, reserved })),
        onAttempt: (attempt) => evidence.save(attempt),
      });
      refundUnsent(task, operation, "fetch_calls", reading.usage.tool_calls);
      return withCopies(task, operation, copies, evidence.outcomeOf(reading));
    },
    salvage: () => evidence.sources(),
  });
  const preview_characters = Math.min(request.preview_characters, request.max_characters);
  return await fetchResult(context, task, {
    ...request,
    preview_characters,
    find,
    detail,
    stage,
    replayed,
  });
}

/**
 * Puts first a reader that can be asked now, and that leaves enough of the budget for the untried
 * entries.
 */
function readyFirst(
  task: Task,
  availability: Availability,
  readers: ProviderName[],
  urls: string[],
): ProviderName[] {
  const spare = remainingBudget(task).fetch_calls - callsForUntried(task);
  const affordable = Math.max(readCost(readers[0]!, urls), spare);
  const ready = readers.filter((name) => availability.isReady(name));
  const first = ready.find((name) => readCost(name, urls) <= affordable);
  if (!first) throw availability.refusal(readers);
  return [...new Set([first, ...readers])];
}
