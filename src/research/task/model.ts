/** What a research task is made of. These are also the shapes in results and in `sources.json`. */
export type * from "./model/changes.ts";
export type * from "./model/task.ts";
export type * from "./model/inventory.ts";
export type * from "./model/findings.ts";
export type * from "./model/activity.ts";
export type * from "./model/coverage.ts";
