import { compareText } from "../../base/text/strings.ts";
import { BOOKMARK_LIST_SECTION } from "../../library/sync/bookmark_list.ts";
import type {
  BookmarkInstance,
  Citation,
  CoverageRow,
  Instance,
  InventoryEntry,
  InventoryReview,
  Source,
} from "../task/model.ts";
import { extractionOf } from "./problems.ts";
import type { ReportData } from "./report_data.ts";
import type { Wording } from "./wording/english.ts";

export const STANDINGS = [
  "reviewed",
  "unseen",
  "screened",
  "unreachable",
  "excluded",
  "blocked",
  "unread",
] as const;

/** Where a URL of the inventory stands. Each has exactly one. */
export type Standing = typeof STANDINGS[number];

export type Fact = [label: string, value: string];

/** One URL as a reader meets it: where it came from, each try at reading it, and its review. */
export interface ReportedPage {
  anchor: string;
  url: string;
  title: string | null;
  /** `null` for a source that was found beyond the inventory. */
  standing: Standing | null;
  /** It is blocked or unreachable, or every try at reading it came to nothing. */
  failed: boolean;
  remarks: string[];
  origins: Fact[];
  /** When an unreachable page was last tried, and what came of it. */
  lastTry?: string;
  review: { text: string; citations: Citation[] } | null;
  sources: Source[];
}

/** Every inventory entry, by URL, then the sources that belong to none, grouped by their URL. */
export function reportedPages(data: ReportData, words: Wording): ReportedPage[] {
  const sources = new Map(data.sources.map((source) => [source.id, source]));
  const rows = new Map(data.coverage.items.map((row) => [row.id, row]));
  const reviews = new Map(data.inventory_reviews.map((review) => [review.inventory_id, review]));
  const listed = data.inventory.toSorted((a, b) => compareText(a.original_url, b.original_url))
    .map((entry) => {
      const row = rows.get(entry.id)!;
      const tries = row.source_ids.map((id) => sources.get(id)!);
      return listedPage(entry, row, reviews.get(entry.id), tries, words);
    });
  const linked = new Set(data.coverage.items.flatMap((row) => row.source_ids));
  const beyond = Map.groupBy(data.sources.filter(({ id }) => !linked.has(id)), ({ url }) => url);
  return [...listed, ...beyond.values().map(pageBeyondInventory)]
    .map((page, at) => ({ ...page, anchor: `page-${at + 1}` }));
}

function listedPage(
  entry: InventoryEntry,
  row: CoverageRow,
  review: InventoryReview | undefined,
  sources: Source[],
  words: Wording,
): Omit<ReportedPage, "anchor"> {
  const standing = standingOf(row);
  const bookmarkTitle = entry.instances.filter(isBookmark).find(({ title }) => title.trim())?.title;
  const title = titleOf(sources) ?? bookmarkTitle ?? null;
  const origins = entry.instances.flatMap((instance) => originOf(instance, words));
  // Among several bookmarks the title shows where each begins. Alone, it would repeat the heading.
  const repeatsTitle = entry.instances.length === 1 && bookmarkTitle?.trim() === title?.trim();
  return {
    url: entry.original_url,
    title,
    standing,
    failed: standing === "blocked" || standing === "unreachable" ||
      (standing === "unread" && cameToNothing(sources)),
    remarks: [
      ...entry.url_kind === "web" ? [] : [words.urlKind[entry.url_kind]],
      ...review?.reason_code && standing === "excluded"
        ? [words.exclusion[review.reason_code]]
        : [],
      ...review?.outcome ? [words.outcomes[review.outcome]] : [],
      ...review && review.disposition !== row.disposition ? [words.reviewLapsed] : [],
    ],
    origins: origins.filter(([label]) => !(repeatsTitle && label === words.bookmark)),
    lastTry: review?.failed_read &&
      `${review.failed_read.at.slice(0, 10)} · ${extractionOf(review.failed_read.code, words)}`,
    review: review ?? null,
    sources,
  };
}

function standingOf({ disposition, reason_code, reading }: CoverageRow): Standing {
  if (disposition === "missing" || disposition === "unreviewed") return "unread";
  if (disposition === "reviewed" && reading === "never_shown") return "unseen";
  return reason_code === "screened" || reason_code === "unreachable" ? reason_code : disposition;
}

function pageBeyondInventory(sources: Source[]): Omit<ReportedPage, "anchor"> {
  return {
    url: sources[0]!.url,
    title: titleOf(sources),
    standing: null,
    failed: cameToNothing(sources),
    remarks: [],
    origins: [],
    review: null,
    sources,
  };
}

function isReadable({ sha256, review }: Source): boolean {
  return sha256 !== null && review.verdict !== "rejected";
}

function cameToNothing(sources: Source[]): boolean {
  return sources.length > 0 && !sources.some(isReadable);
}

/** A failed read has a title too, such as "Just a moment", which is not the page's. */
function titleOf(sources: Source[]): string | null {
  return sources.findLast((source) => isReadable(source) && source.title?.trim())?.title ?? null;
}

function isBookmark(instance: Instance): instance is BookmarkInstance {
  return "item_id" in instance;
}

function originOf(instance: Instance, words: Wording): Fact[] {
  if (!isBookmark(instance)) return [[words.listed, words.listItem(instance.input_index + 1)]];
  const onCanvas = instance.section_id !== BOOKMARK_LIST_SECTION;
  const cards = instance.appearances.map(({ label, title, is_copy, groups }) => {
    const groupNames = groups.map((group) => group.label).filter(Boolean).join(words.comma);
    return words.card(`${label} ${title}`.trim(), is_copy, groupNames);
  });
  const facts: Fact[] = [
    [words.bookmark, instance.title.trim() || words.untitled],
    [words.folder, [instance.source_id, ...instance.folder_path].join(" › ")],
    [words.cards, onCanvas ? cards.filter(Boolean).join(" · ") : ""],
  ];
  return facts.filter(([, value]) => value !== "");
}
