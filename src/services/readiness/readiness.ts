import { UserError } from "../../base/errors.ts";
import type { Context } from "../../settings/context.ts";
import { readCredential } from "../../settings/credentials.ts";
import {
  type ProviderName,
  type ServiceName,
  SERVICES,
  type Settings,
} from "../../settings/schema.ts";
import { loadSettings, providersInUse } from "../../settings/settings.ts";
import type { Host } from "../routing/hosts.ts";
import { ReadinessCache } from "./cache.ts";
import type { DatedFinding, Finding, Subject } from "./check.ts";
import { type HostIntegration, hostIntegrations } from "./host_integrations.ts";
import { providerSubject } from "./provider_check.ts";
import { serviceSubject } from "./service_check.ts";

const FAILURE_TTL_SECONDS = 60;

export interface ReadinessRequest {
  providers?: ProviderName[];
  service?: ServiceName;
  refresh?: boolean;
  offline?: boolean;
  test_retrieval?: boolean;
  host?: Host;
  observed_tools?: string[];
}

export interface Check extends Finding {
  id: string;
  credential_env: string;
  credential_configured: boolean;
  cached: boolean;
  checked_at: string | null;
  expires_at: string | null;
  next_step: string | null;
}

export interface Readiness {
  checks: Check[];
  network_checked: boolean;
  policy: Settings["readiness"];
  research_preferences: Settings["research"];
  host_integrations: HostIntegration[];
  cache_error?: string;
}

/** Says which providers and services can be used, asking the network only as the settings allow. */
export async function checkReadiness(
  context: Context,
  request: ReadinessRequest,
): Promise<Readiness> {
  const settings = loadSettings(context);
  const forced = Boolean(request.refresh || request.test_retrieval);
  if (forced && context.offline) {
    throw new UserError("This server runs with --offline. Leave out refresh and test_retrieval.");
  }
  const { mode, ttl_seconds } = settings.readiness;
  const mayProbe = !request.offline && !context.offline && (forced || mode !== "manual");
  const cache = new ReadinessCache(context, settings);
  const saved = cache.read();
  const fresh: Record<string, DatedFinding> = {};

  const checks = await Promise.all(
    subjectsOf(context, settings, request).map(async (subject) => {
      const earlier = saved[subject.id];
      const valid = earlier && isCurrent(earlier, context.now()) ? earlier : undefined;
      const due = forced || mode === "always" || !valid;
      if (subject.probe && mayProbe && due) {
        context.progress("Checking the providers…");
        fresh[subject.id] = dated(await subject.probe(), context.now(), ttl_seconds);
        return describe(context, subject, fresh[subject.id]!, false);
      }
      const cached = valid && subject.local.status !== "disabled";
      return describe(context, subject, cached ? valid : subject.local, Boolean(cached));
    }),
  );

  const network_checked = Object.keys(fresh).length > 0;
  if (network_checked) await cache.add(fresh);
  return {
    checks,
    network_checked,
    policy: settings.readiness,
    research_preferences: settings.research,
    host_integrations: hostIntegrations(request.host ?? "unknown", request.observed_tools),
    cache_error: cache.error,
  };
}

function subjectsOf(context: Context, settings: Settings, request: ReadinessRequest): Subject[] {
  const options = {
    timeoutSeconds: settings.readiness.timeout_seconds,
    testRetrieval: request.test_retrieval === true,
  };
  return [
    ...(request.providers ?? providersInUse(settings)).map((name) =>
      providerSubject(context, name, options)
    ),
    ...(request.service ? [request.service] : SERVICES)
      .map((name) => serviceSubject(context, settings, name, name === request.service)),
  ];
}

/** A finding that is dated in the future was made by a wrong clock. */
function isCurrent({ checked_at, expires_at }: DatedFinding, now: Date): boolean {
  return new Date(checked_at) <= now && now < new Date(expires_at);
}

function dated(finding: Finding, now: Date, ttlSeconds: number): DatedFinding {
  const seconds = finding.error_kind ? Math.min(ttlSeconds, FAILURE_TTL_SECONDS) : ttlSeconds;
  const expiry = new Date(now.getTime() + seconds * 1000);
  return { ...finding, checked_at: now.toISOString(), expires_at: expiry.toISOString() };
}

function describe(
  context: Context,
  { id, credential }: Subject,
  finding: Finding,
  cached: boolean,
): Check {
  return {
    id,
    checked_at: null,
    expires_at: null,
    ...finding,
    credential_env: credential,
    credential_configured: readCredential(context, credential) !== undefined,
    cached,
    next_step: nextStep(finding, credential),
  };
}

function nextStep({ status, error_kind, operations }: Finding, credential: string): string | null {
  const enterKey = `enter ${credential} with \`bookmark-research setup\``;
  if (status === "missing_credentials" || error_kind === "authentication_required") {
    return `The user can ${enterKey}.`;
  }
  if (error_kind) return "Use the other providers, or check again later with refresh.";
  if (status === "unchecked") return "Check it with refresh.";
  if (operations.search === "missing_credentials") {
    return `It can read. For search, the user can ${enterKey}.`;
  }
  return null;
}
