import { urlKind } from "../../base/url_privacy.ts";
import type { Context } from "../../settings/context.ts";
import { endpointOf } from "../transport/endpoints.ts";
import type { Page } from "./extract/page.ts";
import { HostList } from "./fetch/addresses.ts";
import type { Outcome } from "./outcome.ts";
import { readWithin } from "./read_page.ts";
import { directSettings, Reader } from "./reader.ts";

/** A careful client of the archive keeps to 24 look-ups a minute. */
const GAP_SECONDS = 2.5;

const COPY_ADDRESS = /\/web\/(\d{4})(\d\d)(\d\d)(\d\d)(\d\d)(\d\d)id_\//;

export type ArchiveAnswer =
  | { result: "found"; page: Page; archived_at: string; archive_url: string }
  /** The setting is off, or the URL is not for others to see. Nothing was sent. */
  | { result: "not_asked" }
  | { result: "no_copy" }
  /** The archive did not answer properly, so a later try may go better. */
  | { result: "failed"; problem: Outcome["problem"] };

/**
 * The Wayback Machine's copy of a dead link that is nearest to a date, such as the bookmark's.
 * Pass `private_host` as true if any read ever said so: away from its network, a private host
 * looks just like one that has lapsed.
 */
export async function readArchived(
  context: Context,
  { url, private_host }: Pick<Outcome, "url" | "private_host">,
  near: Date = context.now(),
): Promise<ArchiveAnswer> {
  const settings = directSettings(context);
  const { wayback, allow_hosts } = settings.direct;
  const isPublic = !private_host && urlKind(url, settings.privacy.never_send) === "web" &&
    !new HostList(allow_hosts).has(new URL(url).hostname);
  if (!wayback || !isPublic) return { result: "not_asked" };

  // `id_` asks for the page as it was served, without the archive's banner.
  const time = near.toISOString().replace(/\D/g, "").slice(0, 14);
  const address = new URL(endpointOf(context, "wayback", `/web/${time}id_/${url}`));
  // The only private address that may be asked here is a local gateway to the archive.
  const gateway = address.hostname === "127.0.0.1" ? [address.hostname] : [];
  const direct = { ...settings.direct, allow_hosts: gateway };
  const reader = new Reader(context, { ...settings, direct });
  reader.fetcher.pace.of(address).slowTo(GAP_SECONDS);

  const { page, problem, status, final_url = address.href } = await readWithin(context, reader, {
    url: address.href,
  });
  const archived = COPY_ADDRESS.exec(final_url);
  if (page && archived) {
    const [, year, month, day, hour, minute, second] = archived;
    const archived_at = `${year}-${month}-${day}T${hour}:${minute}:${second}Z`;
    return { result: "found", page, archived_at, archive_url: final_url.replace("id_/", "/") };
  }
  const failed = ["unknown", "unchecked"].includes(status) || problem?.code === "rate_limited";
  return failed ? { result: "failed", problem } : { result: "no_copy" };
}
