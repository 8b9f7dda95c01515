import { hashJson } from "../../base/hash.ts";
import { PRIVACY_RULE_VERSION, type UrlKind, urlKind } from "../../base/url_privacy.ts";
import type { Settings } from "../../settings/schema.ts";
import { HostList } from "../../web/direct/fetch/addresses.ts";
import type { Task } from "./task.ts";

/**
 * Classifies a task's URLs. One on `direct.allow_hosts` is a web entry, since we can read it
 * ourselves. Whatever sends a URL to a provider applies the privacy rule again.
 */
export function entryKinds({ privacy, direct }: Settings): (url: string) => UrlKind {
  const allowed = new HostList(direct.allow_hosts);
  return (url) => {
    const kind = urlKind(url, privacy.never_send);
    const parsed = kind === "private" ? URL.parse(url) : null;
    if (!parsed || !allowed.has(parsed.hostname)) return kind;
    // Only the host is allowed. A password or a secret in the URL still counts.
    parsed.hostname = "allowed.example";
    return urlKind(parsed.href, []);
  };
}

/** Names the rule and the settings under which a queue's URLs were classified. */
export function privacyDigest({ privacy, direct }: Settings): string {
  return hashJson([PRIVACY_RULE_VERSION, privacy.never_send, ...direct.allow_hosts]);
}

/**
 * Classifies the inventory again if the settings or the privacy rule have changed, so that `next`
 * never gives a URL that only an earlier setting or an earlier release took for public.
 */
export function followPrivacySettings(settings: Settings, task: Task): void {
  const privacy_sha256 = privacyDigest(settings);
  if (privacy_sha256 === task.state.privacy_sha256) return;
  task.queue.reclassify(entryKinds(settings));
  task.update({ privacy_sha256 });
}
