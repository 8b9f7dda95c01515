import {
  DEPTHS,
  LANGUAGES,
  PROVIDERS,
  READINESS_MODES,
  SERVICES,
  type Settings,
} from "../../settings/schema.ts";
import type { Prompts } from "../terminal/prompt.ts";
import type { Words } from "./words.ts";

/** Asks about one setting, and gives the answer as changes. One that does not apply gives none. */
export type Question = (current: Settings) => Promise<Record<string, unknown>>;

/** What `setup` asks about the settings, in order. */
export function settingQuestions(ask: Prompts, words: Words): Question[] {
  return [
    async ({ research }) => {
      const depth = await ask.choose(words.depth, DEPTHS, research.depth);
      return { research: { depth } };
    },
    async ({ research }) => {
      const language = await ask.choose(words.language, LANGUAGES, research.response_language);
      return { research: { response_language: language } };
    },
    ...providerQuestions(ask, words),
    async ({ archive }) => {
      const enabled = await ask.confirm(words.archive, archive.enabled);
      return { archive: { enabled } };
    },
    async ({ archive }) => {
      if (!archive.enabled) return {};
      return { archive: { directory: await ask.text(words.archiveFolder, archive.directory) } };
    },
    async ({ readiness }) => {
      const mode = await ask.choose(words.readinessMode, READINESS_MODES, readiness.mode);
      return { readiness: { mode } };
    },
    ...serviceQuestions(ask, words),
  ];
}

function providerQuestions(ask: Prompts, words: Words): Question[] {
  return [
    async ({ search }) => {
      const providers = await ask.chooseMany(words.searchProviders, PROVIDERS, search.providers);
      // Saved alone, the providers would turn the fallback off before it is asked about.
      return { search: { providers, fallback_providers: search.fallback_providers } };
    },
    async ({ search: { fallback_providers: current } }) => {
      const chosen = await ask.chooseMany(words.searchFallbacks, PROVIDERS, current, true);
      return { search: { fallback_providers: chosen } };
    },
    async ({ fetch }) => {
      const provider = await ask.choose(words.firstReader, PROVIDERS, fetch.provider);
      return { fetch: { provider } };
    },
    async ({ fetch }) => {
      const current = fetch.providers.filter((name) => name !== fetch.provider);
      const others = await ask.chooseMany(words.otherReaders, PROVIDERS, current, true);
      return { fetch: { providers: [...new Set([fetch.provider, ...others])] } };
    },
  ];
}

function serviceQuestions(ask: Prompts, words: Words): Question[] {
  return [
    async ({ professional_research: { enabled, provider } }) => {
      const current = enabled && provider || "none";
      const chosen = await ask.choose(words.service, ["none", ...SERVICES], current);
      const service = chosen === "none" ? { enabled: false } : { enabled: true, provider: chosen };
      return { professional_research: service };
    },
    async ({ professional_research: { enabled, provider, openai } }) => {
      if (!enabled || provider !== "openai") return {};
      const model = await ask.text(words.model, openai.model);
      return { professional_research: { openai: { model } } };
    },
    async ({ professional_research: { enabled, provider, openai } }) => {
      if (!enabled || provider !== "openai") return {};
      const calls = await ask.text(words.maxToolCalls, String(openai.max_tool_calls));
      return { professional_research: { openai: { max_tool_calls: Number(calls) } } };
    },
    async ({ professional_research: { enabled, provider, parallel } }) => {
      if (!enabled || provider !== "parallel") return {};
      const processor = await ask.text(words.processor, parallel.processor);
      return { professional_research: { parallel: { processor } } };
    },
  ];
}
