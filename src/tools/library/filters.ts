import { searchBookmarksTool } from "./queries.ts";

const {
  query: _q,
  in: _i,
  like: _k,
  targets: _t,
  offset: _o,
  limit: _l,
  refresh: _r,
  ...narrowing
} = searchBookmarksTool.input.shape;

/** The filters of `search_bookmarks`, for the tools that work on the pages of some bookmarks. */
export const FILTERS = narrowing;

export function hasFilter(args: object): boolean {
  return Object.keys(FILTERS).filter((name) => name !== "sort")
    .map((name) => Reflect.get(args, name)).some((value) => value === true || value?.length > 0);
}

/** The refinement of a tool that takes a task's URLs in place of filters. */
export const TASK_OR_FILTERS = [
  (args: { research_id?: string }): boolean => !args.research_id || !hasFilter(args),
  { path: ["research_id"], message: "cannot be combined with filters; give one or the other" },
] satisfies [unknown, unknown];
