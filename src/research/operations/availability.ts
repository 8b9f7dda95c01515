import { UserError } from "../../base/errors.ts";
import type { Context } from "../../settings/context.ts";
import type { ProviderName } from "../../settings/schema.ts";
import { Gateway } from "../../web/gateway/gateway.ts";
import { PROVIDER } from "../../web/providers/mod.ts";
import type { Operation } from "../../web/providers/provider.ts";
import { endpointOf } from "../../web/transport/endpoints.ts";
import { type Failure, lineOf } from "../task/model/failures.ts";

/** Tells which providers can be asked now, so that a budget pays only for what can be sent. */
export class Availability {
  constructor(private readonly context: Context, private readonly operation: Operation) {}

  /** Throws for a bad key file or endpoint, which is better found before paying for a request. */
  isReady(name: ProviderName): boolean {
    return this.obstacles([name]).length === 0;
  }

  /** One failure for each of these providers that is in a cooldown or lacks its key. */
  obstacles(names: ProviderName[]): Failure[] {
    return names.flatMap((name): Failure | [] => {
      endpointOf(this.context, name);
      const failure = Gateway.of(this.context).obstacleTo(this.context, name, this.operation);
      if (!failure) return [];
      const { error: reason, error_kind: code, retry_after_seconds } = failure;
      if (retry_after_seconds) {
        return { kind: "provider_failed", provider: name, code, retry_after_seconds };
      }
      const missing_key = code === "authentication_required"
        ? PROVIDER[name].credential
        : undefined;
      return { kind: "provider_not_ready", provider: name, reason, missing_key };
    });
  }

  refusal(names: ProviderName[]): UserError {
    return new UserError(
      `Nothing was sent or charged. ${this.obstacles(names).map(lineOf).join(" ")} ` +
        "Repeat this call when that has passed, or name another provider.",
    );
  }
}
