import { UserError } from "../../base/errors.ts";
import { argument, say } from "../../base/message.ts";
import type { ProviderName } from "../../settings/schema.ts";
import type { BookmarkRef, Budget, Language } from "../task/model.ts";

export interface StartRequest {
  brief: string;
  questions: { id: string; question: string }[];
  scope?: string;
  source_ids?: string[];
  urls?: string[];
  bookmark_refs?: BookmarkRef[];
  scope_mode?: "whole" | "subset";
  select?: {
    section?: string;
    group_id?: string;
    folder_id?: string;
    tags?: string[];
    site?: string;
    targets?: string[];
  };
  inventory_ids?: string[];
  providers?: ProviderName[];
  budget?: Partial<Budget>;
  language?: Language;
  output_directory?: string;
}

/** The scope that a request asks for. Arguments that contradict each other are refused. */
export function scopeMode(request: StartRequest): "whole" | "subset" {
  const { urls, source_ids, bookmark_refs, select, inventory_ids } = request;
  if (urls && (source_ids?.length || bookmark_refs?.length || select)) {
    throw new UserError(
      say`Give urls, or else ${argument("source_ids")}, bookmark_refs and select, but not both.`,
    );
  }
  const mode = request.scope_mode ?? (select ? "subset" : "whole");
  if (mode === "whole" && (inventory_ids || select)) {
    const field = select ? "select" : "inventory_ids";
    throw new UserError(`${field} narrows the task, so it needs scope_mode "subset".`);
  }
  const selectors = [inventory_ids?.length, bookmark_refs?.length, select].filter(Boolean);
  if (mode === "subset" && selectors.length !== 1) {
    throw new UserError(
      say`A subset needs exactly one of ${argument("inventory_ids")}, bookmark_refs and select.`,
    );
  }
  return mode;
}
