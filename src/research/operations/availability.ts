import { UserError } from "../../base/errors.ts";
import type { Context } from "../../settings/context.ts";
import type { ProviderName } from "../../settings/schema.ts";
import { Gateway } from "../../web/gateway/gateway.ts";
import type { Operation } from "../../web/providers/provider.ts";
import { endpointOf } from "../../web/transport/endpoints.ts";
import { PROVIDER_RESTS, PROVIDER_UNFIT } from "./problem_lines.ts";

/** Tells which providers can be asked now, so that a budget pays only for what can be sent. */
export class Availability {
  constructor(private readonly context: Context, private readonly operation: Operation) {}

  /** Throws for a bad key file or endpoint, which is better found before paying for a request. */
  isReady(name: ProviderName): boolean {
    return this.obstacles([name]).length === 0;
  }

  /** One sentence for each of these providers that is in a cooldown or lacks its key. */
  obstacles(names: ProviderName[]): string[] {
    return names.flatMap((name) => {
      endpointOf(this.context, name);
      const failure = Gateway.of(this.context).obstacleTo(this.context, name, this.operation);
      if (!failure) return [];
      const { error, error_kind, retry_after_seconds: seconds } = failure;
      return seconds
        ? PROVIDER_RESTS.write(name, error_kind, seconds)
        : PROVIDER_UNFIT.write(name, error);
    });
  }

  refusal(names: ProviderName[]): UserError {
    return new UserError(
      `Nothing was sent or charged. ${this.obstacles(names).join(" ")} ` +
        "Repeat this call when that has passed, or name another provider.",
    );
  }
}
