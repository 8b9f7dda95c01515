import type { Environment } from "../../settings/locations.ts";
import { PROVIDER_FACTS, type ProviderFacts } from "../../settings/providers.ts";

const NEED_A_KEY = Object.entries<ProviderFacts>(PROVIDER_FACTS)
  .filter(([, { keyless }]) => !keyless.includes("search")).map(([name]) => name);

const ENGLISH = {
  oneOf: "Type one of",
  anyOf: "Type one or more of",
  welcome: "This sets up web research; searching your bookmarks needs none of it.\n" +
    "Enter keeps the value in brackets. Each answer is saved at once; Ctrl-C stops.",
  depth: "How deep should research go, unless you say?\n" +
    "quick reads a page or two, agentic weighs several sources, deep covers every URL and " +
    "writes a report. auto goes by the request.",
  language: "Language of answers and reports\nauto follows the conversation.",
  searchProviders: "Search with\nName one or more. They get your queries; " +
    `${NEED_A_KEY.join(" and ")} need a key.`,
  searchFallbacks: "When those find nothing, search with",
  firstReader: "Read pages with",
  otherReaders: "When that fails, read with",
  archive: "Keep the text of pages that were read?",
  archiveFolder: "Keep it in",
  readinessMode: "When should providers be checked?\n" +
    "cached reuses a recent check, always checks before each question, manual only when asked.",
  service: "Paid research service\nYour agent can then start jobs that are billed to your key.",
  model: "OpenAI model",
  maxToolCalls: "Most tool calls in one job",
  processor: "Parallel processor",
  keys: "API keys are optional. Typing is hidden, and Enter skips. They are saved, unencrypted, in",
  keyIsSet: "already saved",
  keySaved: "Saved.",
  keyInEnvironment: "comes from the environment, which wins over the file",
  badKey: "A key has 1 to 8192 printable ASCII characters and no spaces. Paste it again.",
  testRetrieval: "Try one search and one read with each provider?\nThis uses a little quota.",
  checking: "Checking providers…",
  retryKey: "was refused. Enter it again?",
  showHostSteps: "Show how to add optional research servers to your agent's host?",
  settingsFile: "Settings file:",
  allWell: "Nothing needs attention.",
  needsAttention: "Needs attention",
};

export type Words = typeof ENGLISH;

const CHINESE: Words = {
  oneOf: "请输入其中一项",
  anyOf: "请输入其中一项或多项",
  welcome: "这里设置的是网页研究；搜索书签不需要任何设置。\n" +
    "按回车保留方括号中的值。每个回答都会立即保存；按 Ctrl-C 退出。",
  depth: "默认的研究深度\n" +
    "quick 读一两个页面，agentic 权衡多个来源，deep 覆盖每个网址并生成报告，auto 视请求而定。",
  language: "回答和报告的语言\nauto 跟随对话的语言。",
  searchProviders: `搜索服务\n可填一项或多项。它们会收到你的查询；${
    NEED_A_KEY.join(" 和 ")
  } 需要密钥。`,
  searchFallbacks: "没有结果时改用的搜索服务",
  firstReader: "首选的网页读取服务",
  otherReaders: "读取失败时改用的服务",
  archive: "是否保存读取过的网页正文？",
  archiveFolder: "保存位置",
  readinessMode:
    "何时检查服务是否可用？\ncached 复用最近的检查结果，always 每个问题前都检查，manual 仅在要求时检查。",
  service: "付费研究服务\n启用后，代理可以发起按你的密钥计费的任务。",
  model: "OpenAI 模型",
  maxToolCalls: "每个任务最多调用工具的次数",
  processor: "Parallel 处理器",
  keys: "API 密钥均为可选。输入不会显示，按回车跳过。密钥以明文保存在",
  keyIsSet: "已保存",
  keySaved: "已保存。",
  keyInEnvironment: "来自环境变量，优先于文件",
  badKey: "密钥应为 1 至 8192 个可打印的 ASCII 字符，且不含空格。请重新粘贴。",
  testRetrieval: "是否用每个服务各试一次搜索和读取？\n这会消耗少量额度。",
  checking: "正在检查服务…",
  retryKey: "被拒绝。是否重新输入？",
  showHostSteps: "是否显示在宿主中添加可选研究服务器的步骤？",
  settingsFile: "设置文件：",
  allWell: "没有需要处理的问题。",
  needsAttention: "需要处理",
};

/** The wizard's wording: as asked, else by the locale. */
export function wordsFor(asked: unknown, env: Environment): Words {
  const locale = asked && asked !== "auto"
    ? asked
    : env("LC_ALL") ?? env("LC_MESSAGES") ?? env("LANG");
  return /^zh/i.test(String(locale)) ? CHINESE : ENGLISH;
}
