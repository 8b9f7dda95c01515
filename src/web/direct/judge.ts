import { detectNonContent, detectSuspicion, type NonContent } from "../../base/text/non_content.ts";
import type { Extraction } from "./extract/page.ts";
import type { Trail } from "./fetch/fetcher.ts";
import type { SiteResponse } from "./fetch/messages.ts";
import type { ProblemCode } from "./problems.ts";

const SCREENS: Record<NonContent, ProblemCode> = {
  not_found: "soft_not_found",
  access_challenge: "challenge",
  login_required: "login",
  insufficient_content: "no_text",
};

/** 999 is no standard status, but large sites turn robots away with it. */
const REFUSALS = [401, 402, 403, 406, 407, 418, 451, 999];

/** A notice is short. A longer text that holds the same words is about the subject. */
const NOTICE_CHARACTERS = 1500;

const NOT_FOUND =
  /^\W*(?:(?:oops|sorry|error)\W+)*(?:404\W*(?:error\W*)?(?:$|[-|–—]|(?:page |file )?not found)|not found\W*$|(?:(?:this|that|the) )?(?:page|post|article)(?: you.{0,30}?)? (?:was |is )?(?:not found|(?:could ?n.t|can.?t|(?:can|could) ?not) be found|does ?n[o'’]t exist|no longer (?:exists|available)))|^.{0,12}(?:页面|网页|文章|内容).{0,6}(?:不存在|未找到|找不到|已?被?删除)/imu;
const PARKED =
  /\b(?:this|the) domain(?: name)?(?: \S+)? (?:is|may be) (?:for sale|parked|available for)|\bbuy this domain\b|\bdomain (?:name )?has expired\b|\bis parked free\b|^\W*\S+\.\w+ is for sale\b|域名.{0,8}(?:出售|转让|已过期|已到期)/im;
const CHALLENGE =
  /\b(?:verify|confirm|prove) (?:that )?you(?: are|'re) (?:a human|human|not a (?:ro)?bot)|\bare you a (?:ro)?bot\b|\bunusual traffic from\b|\bcomplete the (?:captcha|security check)|安全验证|人机验证|环境异常/i;

const LOGIN_PATH = /\/(?:log-?in|sign[-_]?in|sso|authorize|servicelogin|authwall)(?:[/.]|$)/i;
const HOME_PATH =
  /^\/(?:[a-z]{2}(?:[-_][a-z]{2,4})?(?:\/|$))?(?:(?:index|default|home)(?:\.\w+)?\/?)?$/i;

/** What is wrong with a response, if anything. `content` is missing if there was none to parse. */
export function judge(
  { urls }: Trail,
  { status, headers }: SiteResponse,
  content: Extraction | undefined,
): ProblemCode | undefined {
  if (headers["cf-mitigated"] === "challenge" || headers["x-amzn-waf-action"]) return "challenge";
  const [first, last] = [urls[0]!, urls.at(-1)!];
  if (LOGIN_PATH.test(last.pathname) && !LOGIN_PATH.test(first.pathname)) {
    const isArticle = content && "page" in content && content.page.text.length > NOTICE_CHARACTERS;
    if (!isArticle) return "login";
  }
  const notice = content && noticeIn(content, status);
  if (notice === "challenge" || notice === "login") return notice;
  if (status === 404 || status === 410) return "not_found";
  if (status === 429) return "rate_limited";
  if (REFUSALS.includes(status)) return "refused";
  if (status >= 300 && status !== 304) return "http_error";
  if (notice === "parked") return notice;
  if (isHome(last) && !isHome(first)) return "home_page";
  return notice ?? (content && doubtAbout(content));
}

function isHome({ pathname, search }: URL): boolean {
  // A query can name a page, as in /?p=12 or /index.php?title=Bread.
  return HOME_PATH.test(pathname) && !/[?&](?:p|\w*id|title|page|q|v)=/i.test(search);
}

/** What the page is, if it is a notice that stands in for the content. */
function noticeIn(content: Extraction, status: number): ProblemCode | undefined {
  if ("problem" in content || content.page.kind !== "html") return undefined;
  const { title, text } = content.page;
  const isShort = text.length < NOTICE_CHARACTERS;
  const isGone = status === 404 || status === 410;
  // Many a page starts with the site's login link, so the first line counts only in a notice.
  const screen = detectNonContent(title, isShort && !isGone ? text : "");
  // A manual's chapter may be called "Login". A real login page has little else to say.
  if (screen && (isShort || screen !== "login_required" || content.asksPassword)) {
    return SCREENS[screen];
  }
  if (!isShort || isGone) return undefined;
  const opening = `${title}\n${text.slice(0, 300)}`;
  if (CHALLENGE.test(opening)) return "challenge";
  if (detectSuspicion(title, text) === "access_challenge") return "challenge";
  if (PARKED.test(opening)) return "parked";
  if (NOT_FOUND.test(opening)) return "soft_not_found";
  if (content.asksPassword && text.length < 300 && /log ?in|sign ?in|登录/i.test(opening)) {
    return "login";
  }
}

function doubtAbout(content: Extraction): ProblemCode | undefined {
  if ("problem" in content) return content.problem;
  const { kind, title, text } = content.page;
  const suspicion = kind === "html" ? detectSuspicion(title, text) : undefined;
  if (suspicion === "paywall") return suspicion;
  // A short page without scripts is just short.
  if (suspicion && content.hasScripts) return "script_shell";
  return text ? undefined : "no_text";
}
