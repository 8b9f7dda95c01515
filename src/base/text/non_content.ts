// Any provider can return a login screen or an error page as a successful read.
import { characterCount, oneLine } from "./strings.ts";

/** A page that is certainly not the content. Its text is dropped. */
export type NonContent =
  | "not_found"
  | "access_challenge"
  | "login_required"
  | "insufficient_content";

/**
 * A sign that the text may not be the content. It is kept, and another provider is asked as well.
 */
export type Suspicion = "access_challenge" | "paywall" | "too_little" | "script_shell";

// A few words at most, so that "Access denied: how to mend error 1045 in MySQL" is an article.
const SITE_NAME = String.raw`\S{1,40}(?: \S{1,40}){0,4}`;
const SEPARATOR = String.raw`(?: ?[|·•:：｜–—] ?| [-/] |(?<=\p{Script=Han})[-_])`;

function screen(phrases: string): RegExp {
  return new RegExp(`^(?:${phrases})[.!…。！]*(?:${SEPARATOR}${SITE_NAME})?$`, "iu");
}

const SCREENS: [NonContent, RegExp][] = [
  ["not_found", screen("404|404 (?:page )?not found|page not found|页面不存在|页面未找到")],
  [
    "access_challenge",
    screen(
      "just a moment|access denied|verify you are human|checking your browser|" +
        "attention required|请完成安全验证",
    ),
  ],
  ["login_required", screen(`(?:log ?in|sign in)(?: to ${SITE_NAME})?|登录|登入|请先登录`)],
];

const AI_READER = String.raw`(?:AI(?: \w+)?|LLMs?|(?:large )?language models?)`;
const NOTICE_TO_AI = new RegExp(
  String.raw`^\W*(?:(?:\w+ ){0,3}(?:note|notice|attention|instructions?|message|important)\W+` +
    String.raw`(?:(?:to|for) )?(?:all )?${AI_READER}\b|(?:(?:to|for|dear) )?${AI_READER}\W*[:,]|` +
    String.raw`if you(?: are|'re) an? ${AI_READER}\b)|^\W*(?:致|给|如果你是) ?AI`,
  "i",
);

const HEADING = /^#{1,6} /;
const LINK = /!?\[[^\][\n]*\]\([^()\n]*\)|https?:\/\/\S+/g;

/** Which error or login screen a page is. Only its opening counts: an article may mention any. */
export function detectNonContent(title: string, text: string): NonContent | undefined {
  const openings = [title, /\S.*/.exec(text)?.[0] ?? ""]
    .map((line) => oneLine(line.slice(0, 300)).replace(/^[#*_ ]+|[*_ ]+$/g, ""));
  const screen = SCREENS.find(([, pattern]) => openings.some((line) => pattern.test(line)))?.[0];
  return screen ?? (isOnlyNoticeToAi(title, text) ? "insufficient_content" : undefined);
}

/** Says why a text that is no error or login screen may still not be the page's content. */
export function detectSuspicion(title: string, text: string): Suspicion | undefined {
  const length = characterCount(text.trim());
  if (/enable javascript and cookies/i.test(text.slice(0, 300))) return "access_challenge";
  if (length < 600 && /subscribe to continue|subscribers only|订阅后继续阅读/i.test(text)) {
    return "paywall";
  }
  if (length < 100) return "too_little";
  if (title && length < 4000 && proseLength(text) < 120) return "script_shell";
}

function isOnlyNoticeToAi(title: string, text: string): boolean {
  if (text.length > 1500) return false;
  const lines = text.split("\n").map((line) => line.trim());
  const body = lines.map((line) => HEADING.test(line) || line === title ? "" : line).join("\n");
  const paragraphs = body.trim().split(/\n{2,}/);
  return paragraphs.length === 1 && NOTICE_TO_AI.test(paragraphs[0]!);
}

function proseLength(text: string): number {
  return text.replace(LINK, "").split("\n").map((line) => line.trim())
    .filter((line) =>
      (line.length >= 12 && /[.!?。！？]/.test(line)) || (line.length >= 60 && !/^[#|]/.test(line))
    )
    .reduce((sum, line) => sum + characterCount(line), 0);
}
