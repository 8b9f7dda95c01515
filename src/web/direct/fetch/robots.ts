import robotsParser from "robots-parser";
import { PROGRAM_NAME } from "../../../base/program.ts";
import type { Problem } from "../problems.ts";
import type { Fetcher, Trail } from "./fetcher.ts";
import type { Patience } from "./pace.ts";

/** The rules of this many sites are kept, those used last. */
const SITES_KEPT = 1000;

// The package's types describe an ES module, and it is CommonJS.
const parse = robotsParser as unknown as typeof robotsParser.default;

type Rules = (url: URL) => (Problem & Pick<Trail, "privateHost">) | undefined;

/** What the robots.txt of each site says, asked once in a run. */
export class Robots {
  readonly #fetcher: Fetcher;
  readonly #sites = new Map<string, Promise<Rules>>();

  constructor(fetcher: Fetcher) {
    this.#fetcher = fetcher;
  }

  /** The reason not to read a URL, if there is one. */
  async veto(url: URL, patience: Patience): Promise<Problem | undefined> {
    const rules = this.#sites.get(url.origin) ?? this.#load(url, patience);
    this.#sites.delete(url.origin);
    this.#sites.set(url.origin, rules);
    if (this.#sites.size > SITES_KEPT) this.#sites.delete(this.#sites.keys().next().value!);
    return (await rules)(url);
  }

  /** As RFC 9309 says: no file allows everything, and a site in trouble is left alone. */
  async #load(site: URL, patience: Patience): Promise<Rules> {
    const address = new URL("/robots.txt", site);
    const get = (): Promise<Trail> => this.#fetcher.follow(address, { ...patience, short: true });
    let trail = await get();
    // Every page of the site hangs on this one request, so a broken connection gets another try.
    if ("problem" in trail.end && trail.end.problem === "connection") trail = await get();
    const { end, urls, privateHost } = trail;
    // What goes wrong after a redirect says nothing of this site.
    if ("problem" in end) return () => urls.length > 1 ? undefined : { ...end, privateHost };
    if (end.status >= 500 && end.status < 600) {
      return () => ({ problem: "http_error", detail: `robots.txt: ${end.status}`, privateHost });
    }
    if (end.status >= 300) return () => undefined;

    const file = parse(address.href, new TextDecoder().decode(end.body));
    this.#fetcher.pace.of(site).slowTo(file.getCrawlDelay(PROGRAM_NAME) ?? 0);
    return ({ href }) =>
      file.isDisallowed(href, PROGRAM_NAME) ? { problem: "robots", privateHost } : undefined;
  }
}
