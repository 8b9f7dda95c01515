import { messageOf } from "../base/errors.ts";
import { exists } from "../base/storage/files.ts";

/** What `doctor` says of one store. Each area checks its own, and creates nothing to do so. */
export interface StoreHealth {
  store: string;
  path: string;
  /** `absent` is normal: a store appears on first use. */
  status: "ok" | "absent" | "problem";
  /** What it holds, or what is wrong and how to mend it. */
  detail?: string;
}

/** Runs a check that says what the store holds, or throws what is wrong with it. */
export function examineStore(store: string, path: string, check: () => string): StoreHealth {
  if (!exists(path)) return { store, path, status: "absent" };
  try {
    return { store, path, status: "ok", detail: check() };
  } catch (error) {
    return { store, path, status: "problem", detail: messageOf(error) };
  }
}
