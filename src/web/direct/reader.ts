import { UserError } from "../../base/errors.ts";
import { PROGRAM_NAME } from "../../base/program.ts";
import { urlKind } from "../../base/url_privacy.ts";
import type { Context } from "../../settings/context.ts";
import type { Settings } from "../../settings/schema.ts";
import { loadSettings } from "../../settings/settings.ts";
import type { Extraction, Page } from "./extract/page.ts";
import { Parsers } from "./extract/parsers.ts";
import { Fetcher, type FetchOptions, type Trail } from "./fetch/fetcher.ts";
import type { SiteResponse } from "./fetch/messages.ts";
import { judge } from "./judge.ts";
import { kindOf } from "./kind.ts";
import type { Outcome, Target } from "./outcome.ts";
import { type Problem, type ProblemCode, PROBLEMS } from "./problems.ts";
import { carriesSecret } from "./secrets.ts";

/** A script shell with less text than this says only "Loading" or the like. */
const LEAST_SHELL_CHARACTERS = 100;

/** The settings in force, if they allow direct reading. */
export function directSettings(context: Context): Settings {
  const settings = loadSettings(context);
  if (settings.direct.enabled) return settings;
  throw new UserError(
    "Direct reading is off. The user can turn it on, in a terminal: " +
      `${PROGRAM_NAME} config set direct.enabled=true`,
  );
}

/** Takes one URL through fetching, parsing and judging. Single and bulk reads share it. */
export class Reader {
  readonly #context: Context;
  readonly #neverSend: string[];
  readonly fetcher: Fetcher;
  readonly parsers: Parsers;

  constructor(context: Context, settings: Settings = directSettings(context)) {
    this.#context = context;
    this.#neverSend = settings.privacy.never_send;
    this.fetcher = new Fetcher(context, settings);
    this.parsers = context.resources.use(Parsers, context);
  }

  async read({ url, validators }: Target, options: FetchOptions): Promise<Outcome> {
    const first = /^https?:\/\//i.test(url) ? URL.parse(url) : null;
    if (!first) return this.unread(url, "not_web");
    if (first.username || first.password || this.#showsPrivateUrl(url, first)) {
      return this.unread(url, "secret");
    }

    // Each page on the way is parsed, to see whether it leads on. The last one is the content.
    let content: Extraction | undefined;
    const forwardOf: FetchOptions["forwardOf"] = async (response, at) => {
      content = await this.#parse(response, at, options);
      return response.status < 300 && content && "page" in content ? content.forwardsTo : undefined;
    };
    const trail = await this.fetcher.follow(first, { ...options, validators, forwardOf });
    const { end, urls, movedTo } = trail;
    const final_url = urls.length > 1 ? urls.at(-1)!.href : undefined;
    if ("problem" in end) return this.#outcome(url, trail, end, { final_url });
    // A 304 means "unchanged" only if we sent validators.
    const unchanged = end.status === 304 && Boolean(validators?.etag || validators?.last_modified);
    const code = end.status === 304 && !unchanged ? "http_error" : judge(trail, end, content);
    const outcome = this.#outcome(url, trail, code && { problem: code }, {
      http_status: end.status,
      final_url,
    });
    if (outcome.status !== "ok") return outcome;

    const page = usablePage(content, code);
    const { etag, "last-modified": last_modified } = end.headers;
    // A token that the site added is for this one visit, and must not end up in a bookmark.
    const hasMoved = movedTo && movedTo.href !== first.href &&
      (!carriesSecret(movedTo.href) || carriesSecret(url));
    return {
      ...outcome,
      ...hasMoved && { status: "moved", moved_to: movedTo.href },
      ...unchanged && { unchanged, validators },
      ...page && { page, validators: { etag, last_modified } },
    };
  }

  /** The outcome of a URL that was not read to the end, or not at all. */
  unread(url: string, problem: ProblemCode): Outcome {
    return this.#outcome(url, { online: false, privateHost: false }, { problem });
  }

  /** Whether asking a public site would tell it a private URL, as a wrapper around one does. */
  #showsPrivateUrl(url: string, { hostname, origin }: URL): boolean {
    const isOwnHost = urlKind(origin, []) === "private" || this.fetcher.isListed(hostname);
    return !isOwnHost && urlKind(url, this.#neverSend) === "private";
  }

  async #parse(
    { status, headers, body, cut }: SiteResponse,
    url: URL,
    options: FetchOptions,
  ): Promise<Extraction | undefined> {
    const contentType = headers["content-type"] ?? "";
    const isError = status >= 400;
    if (status === 304 || (isError && kindOf(contentType, body) !== "html")) return undefined;
    return await this.parsers.extract({ bytes: body, contentType, url: url.href, cut }, options);
  }

  #outcome(
    url: string,
    { online, privateHost }: Pick<Trail, "online" | "privateHost">,
    found: Problem | undefined,
    fields: Partial<Outcome> = {},
  ): Outcome {
    const [status, askProvider, message] = found ? PROBLEMS[found.problem] : ["ok" as const];
    const detail = found?.detail ? ` (${found.detail})` : "";
    return {
      url,
      checked_at: this.#context.now().toISOString(),
      status,
      ...found && { problem: { code: found.problem, message: message + detail } },
      ...fields,
      online,
      private_host: privateHost,
      ask_provider: askProvider === true && !privateHost &&
        urlKind(url, this.#neverSend) !== "private",
    };
  }
}

function usablePage(content: Extraction | undefined, code?: ProblemCode): Page | undefined {
  if (!content || "problem" in content || code === "no_text") return undefined;
  const isEmptyShell = code === "script_shell" && content.page.text.length < LEAST_SHELL_CHARACTERS;
  return isEmptyShell ? undefined : content.page;
}
