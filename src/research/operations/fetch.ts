import { UserError } from "../../base/errors.ts";
import type { Context } from "../../settings/context.ts";
import type { ProviderName } from "../../settings/schema.ts";
import { loadSettings } from "../../settings/settings.ts";
import { readCost } from "../../web/read/attempt.ts";
import { planUrls, readPages } from "../../web/read/waterfall.ts";
import { callsForUntried, remainingBudget } from "../task/budget.ts";
import { privacyDigest } from "../task/store/queue.ts";
import type { Task } from "../task/task.ts";
import { Availability } from "./availability.ts";
import { EvidenceSaver } from "./evidence_saver.ts";
import { type FetchResult, fetchResult } from "./fetch_result.ts";
import { admitFallback, refundUnsent, sendOnce } from "./lifecycle.ts";

export interface FetchRequest {
  operation_id: string;
  question_id: string;
  urls?: string[];
  next?: number;
  retry: boolean;
  provider?: ProviderName;
  max_characters: number;
  preview_characters: number;
}

/** Reads the named pages, or the next of the inventory, and saves each attempt as a source. */
export async function fetchForTask(
  context: Context,
  task: Task,
  request: FetchRequest,
): Promise<FetchResult> {
  const { operation_id, question_id, next, retry } = request;
  if (!request.urls === !next) throw new UserError("Give exactly one of urls and next.");
  if (retry && !next) throw new UserError("retry goes with next. Named urls are always read.");
  const availability = new Availability(context, "fetch");
  let readers = request.provider ? [request.provider] : task.plan.fetch_providers;
  const stage = retry ? "failed" : "untried";
  const evidence = new EvidenceSaver(task, { operation_id, question_id });

  const { replayed } = await sendOnce(task, request, {
    plan() {
      task.questions.require(question_id);
      followPrivacySettings(context, task);
      const urls = [...new Set(request.urls ?? task.queue.next(stage, next!))];
      if (urls.length === 0) return undefined;
      const { sendable } = planUrls(context, urls);
      if (sendable.length > 0) readers = readyFirst(task, availability, readers, sendable);
      const fetch_calls = readCost(readers[0]!, sendable);
      return { kind: "fetch", question_id, urls, cost: { fetch_calls } };
    },
    async send(operation) {
      const reserved = (): number => callsForUntried(task);
      const reading = await readPages(context, {
        urls: operation.urls!,
        readers,
        maxCharacters: request.max_characters,
        admit: ({ role, provider, cost }) =>
          role === "primary" ||
          (availability.isReady(provider) &&
            admitFallback(task, operation, { unit: "fetch_calls", cost, reserved })),
        onAttempt: (attempt) => evidence.save(attempt),
      });
      refundUnsent(task, operation, "fetch_calls", reading.usage.tool_calls);
      return evidence.outcomeOf(reading);
    },
    salvage: () => evidence.sources(),
  });
  const view = { ...request, stage, replayed } as const;
  return task.read(() => fetchResult(task, view, context.pageBytes));
}

/** A first reader that cannot be asked yields to the next whose cost leaves the plan intact. */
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

/**
 * Classifies the inventory again if `never_send` or the privacy rule has changed, so that `next`
 * never gives a URL that only an earlier setting or an earlier release took for public.
 */
function followPrivacySettings(context: Context, task: Task): void {
  const neverSend = loadSettings(context).privacy.never_send;
  const privacy_sha256 = privacyDigest(neverSend);
  if (privacy_sha256 === task.state.privacy_sha256) return;
  task.queue.reclassify(neverSend);
  task.update({ privacy_sha256 });
}
