import { rereadLiveSource } from "./live/reread.ts";
import { removeSource } from "./remove.ts";
import { syncLiveSource, syncSource } from "./sync/sync.ts";

/** The changes to the library that can take seconds. Arguments and results are plain data. */
export const JOBS = { syncSource, syncLiveSource, rereadLiveSource, removeSource };
