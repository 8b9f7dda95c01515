import { searchBookmarksTool } from "./queries.ts";

const search = searchBookmarksTool.input.shape;

/** The arguments of `search_bookmarks` that choose bookmarks, for the tools that work on some. */
export const FILTERS = {
  source_id: search.source_id,
  section: search.section,
  group_id: search.group_id,
  folder_id: search.folder_id,
  tags: search.tags,
  untagged: search.untagged,
  site: search.site,
  added_after: search.added_after,
  added_before: search.added_before,
  link: search.link,
};

export function hasFilter(args: object): boolean {
  return Object.keys(FILTERS).map((name) => Reflect.get(args, name))
    .some((value) => value === true || value?.length > 0);
}

/** The refinement of a tool that takes a task's URLs in place of filters. */
export const TASK_OR_FILTERS = [
  (args: { research_id?: string }): boolean => !args.research_id || !hasFilter(args),
  { path: ["research_id"], message: "cannot be combined with filters; give one or the other" },
] satisfies [unknown, unknown];
