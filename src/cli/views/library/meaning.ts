import { plural } from "../../../base/text/strings.ts";
import type { Embedding } from "../../../finding/meaning/embed.ts";
import type { Topic } from "../../../finding/meaning/topics.ts";
import { fitLine, lines, type Style } from "../../terminal/style.ts";

export function embeddingView(
  { model, bookmarks, pages, embedded }: Embedding,
  style: Style,
): string {
  const covered = `${plural(bookmarks, "bookmark")} and ${plural(pages, "saved page")}`;
  return lines(
    `${style.green("Ready:")} ${covered} can be found by meaning.`,
    style.dim(`Embedded ${plural(embedded, "new text")} with the model in ${model}`),
    "Try `find` in your own words, `similar URL` or `overview --topics`.",
  );
}

export function topicBlock({ name, bookmarks, examples }: Topic, style: Style): string {
  const count = ` · ${plural(bookmarks, "bookmark")}`;
  return lines(
    style.bold(fitLine(style, name, count.length)) + style.dim(count),
    ...examples.map(({ title, url }) => `  ${style.link(url, fitLine(style, title || url, 2))}`),
  );
}
