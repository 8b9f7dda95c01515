import type { Item } from "../src/formats/tree/tree.ts";
import { Random } from "../tests/support/random.ts";
import { Lexicon, zipf } from "./corpus/lexicon.ts";
import {
  ACCENTED_WORDS,
  CHINESE_PARTICLES,
  FUNCTION_WORDS,
  KNOWN_SITES,
  SYMBOL_NAMES,
} from "./corpus/words.ts";

export type Language = "en" | "zh" | "mixed";

/** What the bookmarks of one folder have in common. */
interface Topic {
  chineseShare: number;
  english: string[];
  chinese: string[];
}

const SHARE_FILED_AGAIN = 0.04;
const FIRST_SECOND = Date.UTC(2010, 0) / 1000;
const LAST_SECOND = Date.UTC(2026, 0) / 1000;

/**
 * An invented library of `count` bookmarks, the same for the same seed. Words and sites follow
 * Zipf's law, folders have topics, and some pages are filed more than once.
 */
export function inventCorpus(
  count: number,
  { seed = 1, language = "mixed" }: { seed?: number; language?: Language } = {},
): Item[] {
  const random = new Random(seed);
  const author = new Author(random, language);
  const roots: Item[] = [];
  const shallowFolders: Item[][] = [];
  const filed: Item[] = [];
  while (filed.length < count) {
    const topic = author.topic();
    const children: Item[] = [];
    const atTop = roots.length < 8;
    (atTop ? roots : random.pick(shallowFolders)).push({ title: author.label(topic), children });
    if (atTop || shallowFolders.length < 100) shallowFolders.push(children);
    const size = Math.min(count - filed.length, Math.ceil(200 ** random.next()));
    for (let made = 0; made < size; made++) {
      const again = filed.length > 0 && random.chance(SHARE_FILED_AGAIN);
      const bookmark = again ? { ...zipf(random, filed, 200) } : author.bookmark(topic);
      children.push(bookmark);
      filed.push(bookmark);
    }
  }
  return roots;
}

class Author {
  readonly #lexicon: Lexicon;
  readonly #sites: string[];

  constructor(readonly random: Random, readonly language: Language) {
    this.#lexicon = new Lexicon(random);
    const site = (): string =>
      `${random.pick(["", "www.", "blog."])}${this.#lexicon.name()}.example`;
    this.#sites = [...KNOWN_SITES, ...Array.from({ length: 20_000 }, site)];
  }

  topic(): Topic {
    const some = (words: string[]): string[] =>
      Array.from({ length: 12 }, () => zipf(this.random, words, 20));
    const shares = { en: [0], zh: [1], mixed: [0, 0, 0.7] }[this.language];
    const { english, chinese } = this.#lexicon;
    return {
      chineseShare: this.random.pick(shares),
      english: some(english),
      chinese: some(chinese),
    };
  }

  label(topic: Topic): string {
    return zipf(
      this.random,
      this.random.chance(topic.chineseShare) ? topic.chinese : topic.english,
    );
  }

  bookmark(topic: Topic): Item {
    const { random } = this;
    const title = this.#sentence(topic, random.integer(1, 5) + random.integer(0, 5));
    const site = zipf(random, this.#sites, 1);
    const siteName = capitalise(site.replace(/^(www|blog|en)\./, "").split(".")[0]!);
    const tags = Array.from({ length: random.pick([0, 0, 0, 1, 2, 3]) }, () => this.label(topic));
    return {
      title: capitalise(title) +
        (random.chance(0.3) ? ` ${random.pick([..."-|"])} ${siteName}` : ""),
      url: `https://${site}/${this.#path(title)}`,
      addedAt: random.integer(FIRST_SECOND, LAST_SECOND) * 1000,
      ...tags.length > 0 && { tags: [...new Set(tags)].map((text) => ({ text })) },
      ...random.chance(0.15) && { note: this.#sentence(topic, random.integer(4, 24)) },
    };
  }

  #sentence(topic: Topic, length: number): string {
    const words = Array.from({ length }, (_, at) => this.#word(topic, at < length - 1));
    return words.join(" ").replace(/(?<=\p{sc=Han}) | (?=\p{sc=Han})/gu, "");
  }

  #word(topic: Topic, mayBeFunctionWord: boolean): string {
    const { random } = this;
    const chinese = random.chance(topic.chineseShare);
    if (mayBeFunctionWord && random.chance(chinese ? 0.12 : 0.25)) {
      return zipf(random, chinese ? CHINESE_PARTICLES : FUNCTION_WORDS);
    }
    if (this.language !== "zh" && random.chance(0.03)) return this.#oddWord();
    const words = random.chance(0.25) ? topic : this.#lexicon;
    return chinese
      ? zipf(random, words.chinese)
      : this.#lexicon.inflect(zipf(random, words.english));
  }

  #oddWord(): string {
    const { random } = this;
    const word = (): string => zipf(random, this.#lexicon.english);
    return random.pick([
      () => zipf(random, SYMBOL_NAMES),
      () => random.pick(ACCENTED_WORDS),
      () => `RFC-${random.integer(700, 9999)}`,
      () => [random.integer(0, 9), random.integer(0, 20), random.integer(0, 30)].join("."),
      () => `${word()}_${word()}`,
    ])();
  }

  #path(title: string): string {
    const { random } = this;
    const slug = title.toLowerCase().match(/[a-z0-9]+/g)?.join("-") ?? "";
    const number = random.integer(1000, 99_999_999);
    if (slug.length < 12 || random.chance(0.4)) {
      return random.pick([`p/${number}`, `watch?v=${number.toString(36)}`, `item/${number}.html`]);
    }
    return `${random.pick(["blog", "docs", "wiki", random.integer(2010, 2025)])}/${slug}`;
  }
}

function capitalise(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** The bookmarks of a tree, in its order. */
export function* bookmarksOf(items: Item[]): Generator<Item> {
  for (const item of items) {
    if (item.children) yield* bookmarksOf(item.children);
    else yield item;
  }
}
