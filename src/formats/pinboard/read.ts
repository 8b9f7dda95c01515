import { splitTags, TreeBuilder } from "../tree/builder.ts";
import type { BookmarkTree } from "../tree/tree.ts";

export function readPinboard(posts: unknown[], origin: string): BookmarkTree {
  const builder = new TreeBuilder(origin);
  const items = builder.list(posts, "", (post, position) =>
    builder.bookmark({
      title: post.description,
      url: post.href,
      notes: [post.extended],
      tags: splitTags(post.tags, " "),
      added: post.time,
    }, position));
  return builder.finish("pinboard-json", items);
}
