/** Gets the Wayback Machine's copies of the dead links that have no text. */
import { groupDigits, plural } from "../../base/text/strings.ts";
import { urlKind } from "../../base/url_privacy.ts";
import { archivePages } from "../../pages/save.ts";
import { linksOf, reviseLinks } from "../../pages/store/links.ts";
import type { Context } from "../../settings/context.ts";
import { readArchived } from "../../web/direct/mod.ts";
import { withheldHosts } from "../../web/gateway/privacy.ts";
import { pageToLog } from "../../web/read/site_page.ts";
import { DAY_MS, type PlannedPage } from "./plan.ts";
import type { Tally } from "./tally.ts";

/** A dead page seldom gains a copy, and each look-up takes seconds. */
const DAYS_UNTIL_ASKED_AGAIN = 90;
const FAILURES_IN_A_ROW = 3;

/** Gives a note for the user, if the archive stopped answering. */
export async function saveArchivedCopies(
  context: Context,
  root: string,
  pages: PlannedPage[],
  tally: Tally,
): Promise<string | undefined> {
  const dead = deadWithoutText(context, pages);
  let failures = 0;
  for (const [done, { url, added_at }] of dead.entries()) {
    if (context.deadline.aborted) return undefined;
    context.progress(
      `Asking the Wayback Machine: ${groupDigits(done)} of ${plural(dead.length, "dead link")}`,
    );
    const near = added_at ? new Date(added_at) : undefined;
    const answer = await readArchived(context, { url, private_host: false }, near);
    if (answer.result === "found") {
      const { page, archived_at: checked_at, archive_url: final_url } = answer;
      const copy = pageToLog({ url, page, checked_at, final_url });
      archivePages(context, root, [{ ...copy, caveats: ["archived_copy", ...copy.caveats] }]);
      tally.archivedCopies++;
    } else if (answer.result === "no_copy") {
      const no_archived_copy_at = context.now().toISOString();
      reviseLinks(context, [{ url }], (link) => link && { ...link, no_archived_copy_at });
    }
    failures = answer.result === "failed" ? failures + 1 : 0;
    if (failures === FAILURES_IN_A_ROW) {
      return "The Wayback Machine is not answering. The next run asks it again.";
    }
  }
}

function deadWithoutText(context: Context, pages: PlannedPage[]): PlannedPage[] {
  const links = linksOf(context, pages.map(({ url }) => url));
  const withheld = withheldHosts(context);
  const longAgo = context.now().getTime() - DAYS_UNTIL_ASKED_AGAIN * DAY_MS;
  return pages.filter(({ url, hasText }, at) => {
    const { status, private_host, no_archived_copy_at = 0 } = links[at] ?? {};
    return status === "dead" && !hasText && !private_host && urlKind(url, withheld) === "web" &&
      new Date(no_archived_copy_at).getTime() < longAgo;
  });
}
