/** The counts of a run. A page is counted only once it is safely on the disk. */
import type { LinkStatus } from "../../base/link_status.ts";
import { groupDigits } from "../../base/text/strings.ts";
import { LIMITS } from "../../web/direct/limits.ts";
import type { Plan } from "./plan.ts";

/** A rate from fewer seconds than this would only jump about. */
const LEAST_SECONDS = 2;

export type PageResult = "saved" | "unchanged" | "no_text" | "skipped";

export interface SaveCounts extends Omit<Plan, "pages">, Record<PageResult, number> {
  /** The pages that this run set out to read. Each ends as one `PageResult`. */
  to_read: number;
  remaining: number;
  /** Dead links that got the Wayback Machine's copy. They are among `no_text`. */
  archived_copies: number;
  /** What this run found of the links. */
  links: Partial<Record<LinkStatus, number>>;
  seconds: number;
  pages_per_second?: number;
  seconds_left?: number;
}

export class Tally {
  archivedCopies = 0;
  readonly #plan: Plan;
  readonly #results = { saved: 0, unchanged: 0, no_text: 0, skipped: 0 };
  readonly #statuses = new Map<string, LinkStatus>();
  readonly #leftByHost = new Map<string, number>();
  readonly #start = performance.now();
  #end?: number;

  /** `isPaced` says that a host's pages are read one after the other, with pauses. */
  constructor(plan: Plan, isPaced: boolean) {
    this.#plan = plan;
    if (isPaced) { for (const { url } of plan.pages) this.#changeLeft(url, 1); }
  }

  add(url: string, result: PageResult, status: LinkStatus): void {
    this.#results[result]++;
    this.#statuses.set(url, status);
    this.#changeLeft(url, -1);
  }

  correct(url: string, status: LinkStatus): void {
    this.#statuses.set(url, status);
  }

  end(): void {
    this.#end = performance.now();
  }

  get counts(): SaveCounts {
    const { pages, ...planned } = this.#plan;
    const remaining = pages.length - this.#statuses.size;
    const seconds = ((this.#end ?? performance.now()) - this.#start) / 1000;
    const rate = (this.#statuses.size - this.#results.skipped) / seconds;
    const links: SaveCounts["links"] = {};
    for (const status of this.#statuses.values()) links[status] = (links[status] ?? 0) + 1;
    // However quick the others are, the run lasts as long as its largest host needs.
    const largestHost = this.#leftByHost.values().reduce((a, b) => Math.max(a, b), 0);
    const left = Math.max(remaining / rate, largestHost * LIMITS.hostGapSeconds);
    return {
      ...planned,
      to_read: pages.length,
      ...this.#results,
      remaining,
      archived_copies: this.archivedCopies,
      links,
      seconds: toTenths(seconds),
      ...rate > 0 && seconds >= LEAST_SECONDS && {
        pages_per_second: toTenths(rate),
        seconds_left: remaining > 0 ? Math.ceil(left) : undefined,
      },
    };
  }

  get progress(): string {
    const { to_read, remaining, saved, pages_per_second, seconds_left } = this.counts;
    return [
      `Read ${groupDigits(to_read - remaining)} of ${groupDigits(to_read)}`,
      `${groupDigits(saved)} saved`,
      pages_per_second !== undefined && `${pages_per_second} pages/s`,
      seconds_left !== undefined && `${duration(seconds_left)} left`,
    ].filter(Boolean).join(" · ");
  }

  #changeLeft(url: string, by: number): void {
    const host = /^https?:/i.test(url) && URL.parse(url)?.hostname;
    if (host) this.#leftByHost.set(host, (this.#leftByHost.get(host) ?? 0) + by);
  }
}

export function duration(seconds: number): string {
  const minutes = Math.round(seconds / 60);
  if (seconds < 90) return `${Math.round(seconds)} s`;
  return minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

function toTenths(value: number): number {
  return Math.round(value * 10) / 10;
}
