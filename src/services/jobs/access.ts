import { UserError } from "../../base/errors.ts";
import type { Context } from "../../settings/context.ts";
import { readCredential } from "../../settings/credentials.ts";
import { type ServiceName, SERVICES } from "../../settings/schema.ts";
import { loadSettings } from "../../settings/settings.ts";
import { HOW_TO_ENTER_KEY } from "../../web/transport/failure.ts";
import { openai } from "./openai.ts";
import { parallel } from "./parallel.ts";
import type { Service } from "./service.ts";

export const SERVICE: Record<ServiceName, Service> = { openai, parallel };

export interface ServicesOverview {
  enabled: boolean;
  default_provider: ServiceName | null;
  providers: {
    provider: ServiceName;
    credential_env: string;
    credential_configured: boolean;
    defaults: Record<string, unknown>;
    cancel_supported: boolean;
  }[];
}

export function describeServices(context: Context, only?: ServiceName): ServicesOverview {
  const settings = loadSettings(context);
  return {
    enabled: settings.professional_research.enabled,
    default_provider: settings.professional_research.provider,
    providers: (only ? [only] : SERVICES).map((provider) => ({
      provider,
      credential_env: SERVICE[provider].credential,
      credential_configured: hasKey(context, provider),
      defaults: SERVICE[provider].defaults(settings),
      cancel_supported: SERVICE[provider].cancelPath !== undefined,
    })),
  };
}

/** What is lacking before a paid job may start at that service. */
export function serviceObstacles(context: Context, name: ServiceName): string[] {
  return [
    !loadSettings(context).professional_research.enabled && "professional_research.enabled",
    !hasKey(context, name) && SERVICE[name].credential,
  ].filter((obstacle) => obstacle !== false);
}

export function requireKey(context: Context, name: ServiceName): string {
  const { label, credential } = SERVICE[name];
  const key = readCredential(context, credential);
  if (key !== undefined) return key;
  throw new UserError(`${label} research needs ${credential}. ${HOW_TO_ENTER_KEY}`);
}

function hasKey(context: Context, name: ServiceName): boolean {
  return readCredential(context, SERVICE[name].credential) !== undefined;
}
