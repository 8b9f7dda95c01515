import type { ContentKind } from "../kind.ts";
import type { Problem } from "../problems.ts";

/** The bytes of a page, from a site or from a file. */
export interface Document {
  bytes: Uint8Array;
  /** As in the HTTP header. Without it the bytes decide. */
  contentType?: string;
  /** What its relative links are relative to. */
  url?: string;
  /** The bytes are only its beginning. */
  cut?: boolean;
  /** It is HTML that another program has already cut down to the article, so all of it is kept. */
  isArticle?: boolean;
}

export interface Page {
  kind: ContentKind;
  /** Empty if it has none. */
  title: string;
  author?: string;
  /** A day, as in 2024-05-31. */
  published?: string;
  /** Markdown, or plain text. */
  text: string;
  /** The page goes on past the end of `text`. */
  cut: boolean;
}

export interface Extracted {
  page: Page;
  /** The address that the page gives as its own. Any page can claim any address. */
  declaredUrl?: string;
  /** Where the page sends its visitor at once, with a `<meta>` tag. It may be relative. */
  forwardsTo?: string;
  hasScripts?: boolean;
  asksPassword?: boolean;
}

export type Extraction = Extracted | Problem;
