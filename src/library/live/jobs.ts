import { rereadLiveSource, syncLiveSource } from "../sync/sync.ts";

/** The imports that a check may start. A worker finds them here by name. */
export const IMPORTS = { syncLiveSource, rereadLiveSource };

export type ImportName = keyof typeof IMPORTS;
