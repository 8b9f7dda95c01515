import { removeSource } from "../remove.ts";
import { rereadLiveSource, syncLiveSource, syncSource } from "../sync/sync.ts";

/** The changes to the library that can take seconds. Arguments and results are plain data. */
export const JOBS = { syncSource, syncLiveSource, rereadLiveSource, removeSource };
