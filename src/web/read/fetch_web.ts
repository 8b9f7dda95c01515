import { join } from "node:path";
import { messageOf } from "../../base/errors.ts";
import { characterCount } from "../../base/text/strings.ts";
import { archiveReply } from "../../pages/save.ts";
import { bodyFile } from "../../pages/store/texts.ts";
import type { Context } from "../../settings/context.ts";
import type { ProviderName } from "../../settings/schema.ts";
import { loadSettings } from "../../settings/settings.ts";
import { byProvider, type ReadAttempt, summariseAttempts } from "./attempt.ts";
import { canReadDirectly } from "./direct_round.ts";
import type { Extract } from "./extract.ts";
import type { ArchiveReport, FetchedPage, FetchResult } from "./fetch_result.ts";
import { fitFetch } from "./fit_fetch.ts";
import { textAgeOf } from "./text_age.ts";
import { readersFrom, readPages } from "./waterfall.ts";

export interface FetchRequest {
  urls: string[];
  provider?: ProviderName;
  archive?: boolean;
  max_characters?: number;
  raw: boolean;
  timeout_seconds?: number;
}

const WITHHELD_REASON = "This URL went to no provider: it, or a URL inside it, holds a user " +
  "name or password, or has a host that is local, private, or listed in privacy.never_send " +
  "or direct.allow_hosts.";

/** Reads pages through the waterfall, and archives each reply as it arrives. */
export async function fetchWeb(context: Context, request: FetchRequest): Promise<FetchResult> {
  const settings = loadSettings(context);
  const root = request.archive ?? settings.archive.enabled ? settings.archive.directory : undefined;
  const maxCharacters = request.max_characters ?? settings.fetch.max_characters;
  const archived = new Map<ReadAttempt | undefined, ArchiveReport>();
  const reading = await readPages(context, {
    urls: request.urls,
    readers: request.provider ? [request.provider] : readersFrom(settings),
    direct: !request.provider && canReadDirectly(context),
    timeoutSeconds: request.timeout_seconds,
    leavesNoTrace: !root,
    onAttempt: (attempt) => archived.set(attempt, archive(context, root, attempt)),
  });

  const result: FetchResult = {
    ...reading,
    pages: reading.pages.map((page) => {
      const attempt = reading.attempts.find(({ pages }) => pages.includes(page));
      return describePage(page, root, archived.get(attempt)?.manifest_path);
    }),
    attempts: byProvider(reading.attempts).map((attempts) => {
      const reports = attempts.map((attempt) => archived.get(attempt)!);
      const replies = attempts.flatMap(({ reply }) => reply ? [reply.result] : []);
      return {
        ...summariseAttempts(attempts),
        archive: reports.find(({ error }) => error) ?? reports.find((one) => one.capture_id) ??
          reports[0]!,
        ...request.raw && replies.length > 0 &&
          { result: replies.length > 1 ? replies : replies[0] },
      };
    }),
  };
  return fitFetch(result, { maxCharacters });
}

/** A storage failure is reported and no more: the text is still returned, and nothing is resent. */
function archive(context: Context, root: string | undefined, attempt: ReadAttempt): ArchiveReport {
  if (!root) return { status: "disabled" };
  if (!attempt.reply) return { status: "not_saved" };
  try {
    const { capture_id, manifest_file } = archiveReply(context, root, attempt);
    return { status: "saved", capture_id, manifest_path: join(root, manifest_file) };
  } catch (error) {
    return { status: "error", error: messageOf(error) };
  }
}

function describePage(page: Extract, root?: string, manifestPath?: string): FetchedPage {
  return {
    ...page,
    body_path: root && manifestPath && page.sha256 ? join(root, bodyFile(page.sha256)) : null,
    manifest_path: manifestPath ?? null,
    total_characters: characterCount(page.text ?? ""),
    next_offset: null,
    text_age: textAgeOf(page),
    ...page.extraction_status === "withheld" && { reason: page.reason ?? WITHHELD_REASON },
  };
}
