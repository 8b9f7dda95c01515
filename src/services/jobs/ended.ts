import type { RunStatus } from "../../research/task/model.ts";

export function hasEnded({ status }: { status: RunStatus }): boolean {
  return status === "completed" || status === "cancelled" || status === "error";
}
