import type { Context } from "../../settings/context.ts";
import { readCredential } from "../../settings/credentials.ts";
import type { ServiceName, Settings } from "../../settings/schema.ts";
import { endpointOf, parallelTaskMcpEndpoint } from "../../web/transport/endpoints.ts";
import { failureOf, ProviderError } from "../../web/transport/failure.ts";
import { assertSuccess, sendRequest } from "../../web/transport/http.ts";
import { McpSession } from "../../web/transport/mcp/session.ts";
import { emptyUsage } from "../../web/transport/usage.ts";
import { SERVICE } from "../jobs/access.ts";
import type { CheckStatus, Finding, Subject } from "./check.ts";

type AccessCheck = (context: Context, settings: Settings, key: string) => Promise<CheckStatus>;

/** Each shows that the key is accepted, and starts no job. */
const ACCESS_CHECKS: Record<ServiceName, AccessCheck> = {
  async openai(context, settings, key) {
    const { model } = settings.professional_research.openai;
    const reply = await sendRequest(context, {
      method: "GET",
      url: endpointOf(context, "openai", `/v1/models/${encodeURIComponent(model)}`),
      headers: SERVICE.openai.headers(key),
      timeoutSeconds: settings.readiness.timeout_seconds,
    });
    if (reply.status === 404) {
      throw new ProviderError(
        "not_found",
        `The key cannot see the model "${model}". Set professional_research.openai.model.`,
      );
    }
    assertSuccess(reply, context.now());
    if (reply.json === undefined) {
      throw new ProviderError("result_format", "The reply is not JSON.");
    }
    return "model_access_verified";
  },

  async parallel(context, settings, key) {
    await new McpSession({
      url: parallelTaskMcpEndpoint(context),
      headers: { authorization: `Bearer ${key}` },
      timeoutSeconds: settings.readiness.timeout_seconds,
    }).listTools(context, emptyUsage());
    return "task_mcp_access_verified";
  },
};

/** `named` is set when the caller asked for this service, whichever one the settings prefer. */
export function serviceSubject(
  context: Context,
  settings: Settings,
  name: ServiceName,
  named: boolean,
): Subject {
  const { credential } = SERVICE[name];
  const { enabled, provider: preferred } = settings.professional_research;
  const subject = (status: CheckStatus): Subject => ({
    id: `service:${name}`,
    credential,
    local: { status, operations: {} },
  });
  if (!enabled || (!named && preferred !== null && preferred !== name)) return subject("disabled");
  const key = readCredential(context, credential);
  if (key === undefined) return subject("missing_credentials");

  async function probe(): Promise<Finding> {
    try {
      return { status: await ACCESS_CHECKS[name](context, settings, key!), operations: {} };
    } catch (error) {
      const { error: message, error_kind } = failureOf(error);
      return { status: "failed", operations: {}, error: message, error_kind };
    }
  }
  return { ...subject("unchecked"), probe };
}
