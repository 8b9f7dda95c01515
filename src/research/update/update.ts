/** Brings a task up to date, by starting a successor that has only the news left to do. */
import type { Context } from "../../settings/context.ts";
import { withAllTexts } from "../evidence_index.ts";
import { createTask } from "../start/start.ts";
import { asOf, changesOf, statedLimitations } from "../task/history.ts";
import type { Changes } from "../task/model.ts";
import { Task } from "../task/task.ts";
import { carryOver } from "./carry_over.ts";
import { comparePages, type Comparison } from "./changed_pages.ts";
import { presentInput, requestLike } from "./present_input.ts";
import { type UpdateResult, updateResult } from "./update_result.ts";

export async function updateTask(context: Context, earlier: Task): Promise<UpdateResult> {
  const request = earlier.read(() => requestLike(context, earlier));
  const input = await presentInput(context, earlier, request);
  const { mode, input: kind } = earlier.plan.source_scope;
  const urls = new Set(mode === "whole" ? input.instances.keys() : input.named);
  context.progress("Comparing the pages with their newest saved texts");
  const comparison = await withAllTexts(
    context,
    (index) => comparePages(context, earlier, index, (url) => urls.has(url)),
  );
  const { output } = await createTask(context, { request, mode, input }, {
    has_ledger: earlier.plan.has_ledger,
    fill: (task) =>
      task.log("update", earlier.id, earlier.read(() => fillSuccessor(earlier, task, comparison))),
  });

  using task = Task.open(output.path, context.now);
  return updateResult(context, task, {
    changes: changesOf(task)!,
    texts: comparison.changes.map(({ newer, sources }) => (
      { newer, older: sources.length > 0 ? earlier.texts.read(sources.at(-1)!) : undefined }
    )),
    isFixedSubset: kind === "library" && mode === "subset" && !request.select,
  });
}

function fillSuccessor(earlier: Task, task: Task, { changes, notReadAgain }: Comparison): Changes {
  const urlsOf = (of: Task): Set<string> => new Set(of.queue.all().map((at) => at.original_url));
  const [before, now] = [urlsOf(earlier), urlsOf(task)];
  const changed = carryOver(earlier, task, changes);
  const unchanged = now.intersection(before).difference(new Set(changed.map(({ url }) => url)));
  return {
    research_id: earlier.id,
    as_of: asOf(earlier),
    added: [...now.difference(before)].sort(),
    removed: [...before.difference(now)].sort(),
    unchanged: unchanged.size,
    not_read_again: unchanged.intersection(new Set(notReadAgain)).size,
    changed,
    answers: earlier.questions.all()
      .flatMap(({ id, answer }) => answer ? { question_id: id, answer } : []),
    limitations: statedLimitations(earlier),
  };
}
