import { groupDigits } from "../../../base/text/strings.ts";
import { wrap } from "../../../base/text/wrap.ts";
import type { PageNews, UpdateResult } from "../../../research/update/update_result.ts";
import { blocks, facts, hanging, lines, type Style } from "../../terminal/style.ts";

export function updateView(result: UpdateResult, style: Style): string {
  const { added, removed, changed, unchanged, added_urls, removed_urls } = result;
  const listed = (mark: string, urls: string[], total: number): string =>
    lines(
      ...urls.map((url) => `${mark} ${style.cyan(url)}`),
      total > urls.length && style.dim(`${mark} and ${groupDigits(total - urls.length)} more`),
    );
  return blocks(
    `${style.bold(result.research_id)} updates ${result.updates}`,
    facts(style, [
      ["Added", groupDigits(added)],
      ["Removed", groupDigits(removed)],
      ["Changed", groupDigits(changed.length)],
      ["Unchanged", groupDigits(unchanged)],
    ]),
    lines(listed("+", added_urls, added), listed("-", removed_urls, removed)),
    ...changed.map((page) => changedView(page, result, style)),
    wrap(String(result.next_action), style.columns),
  );
}

function changedView(page: PageNews, { broken_claims }: UpdateResult, style: Style): string {
  return lines(
    `~ ${style.cyan(page.url)}`,
    ...broken_claims.filter(({ id }) => page.broken_claim_ids.includes(id))
      .map(({ id, statement }) =>
        hanging(style, `  ${style.yellow(`${id} has lost its quote:`)} `, statement)
      ),
    ...(page.new_passages ?? []).map(({ text }) => hanging(style, `  ${style.dim("new")} `, text)),
  );
}
