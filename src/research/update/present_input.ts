/** Works out the request and the input with which an earlier task would be started today. */
import { dirname } from "node:path";
import type { Context } from "../../settings/context.ts";
import { presentSourceIds } from "../checks/freshness.ts";
import { type Input, listInput } from "../start/inventory.ts";
import { libraryInput } from "../start/library_input.ts";
import type { StartRequest } from "../start/request.ts";
import { taskLocations } from "../task/locate.ts";
import { namesProviders } from "../task/model/task.ts";
import type { Task } from "../task/task.ts";

/** The request that starts the same task again: in the same place, and under the same limits. */
export function requestLike(context: Context, task: Task): StartRequest {
  const { brief, scope, language, providers } = task.plan;
  const place = taskLocations(context).find(({ research_id }) => research_id === task.id);
  const [start] = task.events.where("body ->> 'kind' = 'start'");
  return {
    brief,
    scope,
    language,
    questions: task.questions.all().map(({ id, question }) => ({ id, question })),
    source_ids: presentSourceIds(context, task),
    select: (start?.detail as Pick<StartRequest, "select"> | undefined)?.select,
    providers: namesProviders(task.plan) ? providers : undefined,
    budget: task.state.budget,
    output_directory: place?.placement === "explicit" && !context.locations.researchRoot
      ? dirname(task.directory)
      : undefined,
  };
}

/**
 * The bookmarks as they are now. If the task was on a subset and did not store its filter, the
 * subset is those of its URLs that are still bookmarked.
 */
export async function presentInput(
  context: Context,
  task: Task,
  request: StartRequest,
): Promise<Input> {
  const entries = task.inventory.all();
  const input = task.plan.source_scope.input === "library"
    ? await libraryInput(context, request)
    : listInput(
      entries.flatMap(({ original_url: url, instances }) =>
        instances.flatMap((each) => "input_index" in each ? { url, at: each.input_index } : [])
      ).sort((a, b) => a.at - b.at).map(({ url }) => url),
    );
  const remains = (url: string): boolean => input.instances.has(url);
  return {
    ...input,
    focus: task.focusedBookmarks.all().filter(({ url }) => remains(url)),
    named: request.select
      ? input.named
      : entries.map(({ original_url }) => original_url).filter(remains),
  };
}
