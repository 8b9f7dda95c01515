import { UserError } from "../../base/errors.ts";
import { argument, say, typedAs } from "../../base/message.ts";
import { blocks } from "../../base/text/strings.ts";
import { holdsPrivateUrl, urlKind } from "../../base/url_privacy.ts";
import { openTask } from "../../research/task/locate.ts";
import type { InventoryEntry } from "../../research/task/model.ts";
import type { Context } from "../../settings/context.ts";
import type { ServiceName } from "../../settings/schema.ts";
import { loadSettings } from "../../settings/settings.ts";
import { withheldHosts } from "../../web/gateway/privacy.ts";
import { endpointOf } from "../../web/transport/endpoints.ts";
import { SERVICE } from "./access.ts";

/** The task, and the part of it, that a job serves. */
export interface Binding {
  research_id?: string;
  question_id?: string;
  inventory_ids?: string[];
}

export interface ServiceRequest extends Binding {
  input: string;
  provider?: ServiceName;
  operation_id?: string;
  options?: Record<string, unknown>;
}

export interface PreparedRequest {
  provider: ServiceName;
  endpoint: string;
  payload: Record<string, unknown>;
  source_scope: { selected_entries: number; sent_with_url: number; sent_by_id_alone: number };
}

const STANDING_REQUEST = "Cite the URL of every source that you rely on. Say which sources you " +
  "could not read, and do not describe them from their address.";

/** Exactly what would be sent: the caller's words, and the entries' IDs and public URLs. */
export function prepareRequest(context: Context, request: ServiceRequest): PreparedRequest {
  const settings = loadSettings(context);
  const provider = request.provider ?? settings.professional_research.provider;
  if (!provider) {
    throw new UserError(
      say`Give ${typedAs("provider: openai", "--provider openai")} or parallel, or save one as
        the setting professional_research.provider.`,
    );
  }
  const neverSend = withheldHosts(context);
  const texts = { input: request.input, "options.output_schema": request.options?.output_schema };
  for (const [field, text] of Object.entries(texts)) {
    if (typeof text !== "string" || !holdsPrivateUrl(text, neverSend)) continue;
    throw new UserError(
      `${field} holds a private URL or one with a secret, which goes to no service. Take it out.`,
    );
  }

  checkBinding(context, request);
  const entries = boundEntries(context, request)
    .map((entry) => ({ id: entry.id, url: sendableUrl(entry, neverSend) }));
  const listing = entries.map(({ id, url }) => `${id} ${url ?? "(withheld)"}`).join("\n");
  const input = blocks(request.input, listing && `Sources to read:\n${listing}`, STANDING_REQUEST);
  const service = SERVICE[provider];
  const payload = service.payload(input, { ...service.defaults(settings), ...request.options });
  const { operation_id } = request;
  const withUrl = entries.filter(({ url }) => url !== null).length;
  return {
    provider,
    endpoint: endpointOf(context, service.endpoint, service.createPath),
    // Lets a person find the job at the service if its create reply is lost.
    payload: operation_id ? { ...payload, metadata: { operation_id } } : payload,
    source_scope: {
      selected_entries: entries.length,
      sent_with_url: withUrl,
      sent_by_id_alone: entries.length - withUrl,
    },
  };
}

/** Refuses a binding to anything but an active task and one of its questions. */
export function checkBinding(context: Context, binding: Binding): void {
  const { research_id, question_id, inventory_ids } = binding;
  if (research_id === undefined) {
    if (question_id === undefined && inventory_ids === undefined) return;
    throw new UserError(
      say`${argument("question_id")} and ${argument("inventory_ids")} belong to a task. Give its
        ${argument("research_id")} too.`,
    );
  }
  using task = openTask(context, research_id);
  task.assertActive();
  if (question_id !== undefined) task.questions.require(question_id);
}

/** The kind is asked again, since `never_send` or the rule may have grown after the inventory was frozen. */
function sendableUrl(entry: InventoryEntry, neverSend: string[]): string | null {
  const isPublic = entry.url_kind === "web" && urlKind(entry.original_url, neverSend) === "web";
  return isPublic ? entry.retrieval_url : null;
}

function boundEntries(context: Context, { research_id, inventory_ids }: Binding): InventoryEntry[] {
  if (research_id === undefined) return [];
  using task = openTask(context, research_id);
  return inventory_ids?.map((id) => task.inventory.require(id)) ?? task.inventory.all();
}
