import type { LinkStatus } from "../../base/link_status.ts";
import type { Page } from "./extract/page.ts";
import type { ProblemCode } from "./problems.ts";

/** What a site said of a page's version. Sent back, it lets the site answer "unchanged". */
export interface Validators {
  etag?: string;
  last_modified?: string;
}

export interface Target {
  url: string;
  /** The validators of the last read, if its text was kept. */
  validators?: Validators;
}

/** All that one direct read found out. */
export interface Outcome {
  /** As it was asked for. */
  url: string;
  checked_at: string;
  /** `unchecked` means that nothing was learned, so an earlier status still stands. */
  status: LinkStatus;
  /** Why there is no text, or why the text may not be the whole page. */
  problem?: { code: ProblemCode; message: string };
  page?: Page;
  /** The site says that the page is as it was. There is then no `page`. */
  unchanged?: true;
  validators?: Validators;
  http_status?: number;
  /** Where redirects of any kind ended. */
  final_url?: string;
  /** The new address of a `moved` link. */
  moved_to?: string;
  /**
   * A host on the internet answered, so we were online. The problem `no_such_host` makes a link
   * dead only on the second run in which this was true of some other link.
   */
  online: boolean;
  /**
   * A host on the way is private, by its name or its address, or is in `direct.allow_hosts`. The
   * URL must then reach no provider and no archive.
   */
  private_host: boolean;
  /** A provider may get what we could not, and may be told this URL. */
  ask_provider: boolean;
}
