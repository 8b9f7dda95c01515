import * as z from "zod";
import type { CredentialName } from "../../settings/credentials.ts";

const checkStatus = z.enum([
  "unchecked",
  "disabled",
  "missing_credentials",
  "catalog_reachable",
  "http_unchecked",
  "retrieval_verified",
  "model_access_verified",
  "task_mcp_access_verified",
  "failed",
]);
const operationStatus = z.enum(["unchecked", "verified", "failed", "missing_credentials"]);

/** A finding as the cache keeps it. */
export const datedFinding = z.object({
  status: checkStatus,
  /** `search` and `fetch`, for a provider. */
  operations: z.record(z.string(), operationStatus),
  error: z.string().optional(),
  error_kind: z.string().optional(),
  checked_at: z.string(),
  expires_at: z.string(),
});

export type CheckStatus = z.output<typeof checkStatus>;
export type OperationStatus = z.output<typeof operationStatus>;
export type DatedFinding = z.output<typeof datedFinding>;
export type Finding = Omit<DatedFinding, "checked_at" | "expires_at">;

/** Something whose readiness can be asked: a web provider or a research service. */
export interface Subject {
  id: string;
  credential: CredentialName;
  /** What is known without the network. */
  local: Finding;
  /** Absent if the network could add nothing. */
  probe?: () => Promise<Finding>;
}
