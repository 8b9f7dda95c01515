import { dirname, join } from "node:path";
import { zipSync } from "fflate";
import type { Direction } from "../../src/formats/canvas/layout.ts";
import type { Item } from "../../src/formats/tree/tree.ts";
import { Random } from "./random.ts";

type Json = Record<string, unknown>;
export type Rectangle = [x: number, y: number, width: number, height: number];

interface ItemOptions {
  id?: string;
  note?: string;
  tags?: string[];
  addedAt?: number;
}

interface CardOptions {
  title?: string;
  description?: string;
  color?: string;
  /** By default a free spot outside every group; `null` leaves the card off the canvas. */
  at?: Rectangle | null;
}

export function bookmark(title: string, url: string, options: ItemOptions = {}): Item {
  return { title, url, ...withColouredTags(options) };
}

export function folder(title: string, children: Item[], options: ItemOptions = {}): Item {
  return { title, children, ...withColouredTags(options) };
}

function withColouredTags({ tags, ...rest }: ItemOptions): Partial<Item> {
  return tags ? { ...rest, tags: tags.map((text) => ({ text, color: "blue" })) } : rest;
}

const NAMES = {
  en: {
    permanent: (slot: string): string => `Permanent/${slot}-PermanentBookmarks.json`,
    temporary: "Temporary/General Chain",
  },
  zh: {
    permanent: (slot: string): string => `永久栏目/${slot}书签树（永久栏目）.json`,
    temporary: "临时栏目/常规链式",
  },
};

const EDGE_ENDS: Record<Direction, Json> = {
  forward: {},
  reverse: { fromEnd: "arrow", toEnd: "none" },
  both: { fromEnd: "arrow" },
  none: { toEnd: "none" },
};

/**
 * Builds an invented package in the form that the extension exports.
 *
 * @example
 * new CanvasBuilder().main([bookmark("Rye", "https://bread.example/rye")]).writeZip(path);
 */
export class CanvasBuilder {
  readonly #root: string;
  readonly #vaultPrefix: string;
  readonly #names: typeof NAMES.en;
  readonly #sections = new Map<string, { path: string; json: Json }>();
  readonly #nodes: Json[] = [];
  readonly #edges: Json[] = [];

  constructor(options: { root?: string; language?: "en" | "zh"; vaultPrefix?: string } = {}) {
    this.#root = options.root ?? "bookmark-canvas";
    this.#vaultPrefix = options.vaultPrefix ?? "";
    this.#names = NAMES[options.language ?? "en"];
  }

  /** The main card, `permanent-section`. */
  main(items: Item[], options: CardOptions = {}): this {
    const idOf = idMaker("syncId");
    const identityMap: Json[] = [];
    const node = (item: Item, parentId: string): Json => {
      const id = idOf(item);
      const { title, url, note, tags } = item;
      if (note || tags) identityMap.push({ syncId: id, note, tags });
      const children = item.children?.map((child) => node(child, id));
      return { title, id, parentId, url, dateAdded: item.addedAt, children };
    };
    const tree = { title: "", id: "root", children: items.map((item) => node(item, "root")) };
    return this.#section("permanent-section", this.#names.permanent("A"), options, {
      schemaVersion: 3,
      sectionType: "permanent",
      slot: "A",
      fileRole: "primary",
      identityMap,
      tree,
    });
  }

  /** A copy card, `permanent-section-copy-<slot>`. */
  copy(slot: string, options: CardOptions = {}): this {
    return this.#section(`permanent-section-copy-${slot}`, this.#names.permanent(slot), options, {
      sectionType: "permanent",
      slot,
      fileRole: "copy-anchor",
      anchorOnly: true,
      inheritFrom: `${this.#root}/${this.#names.permanent("A")}`,
      copyId: slot,
    });
  }

  /** A temporary card, by default `temp-section-<label>`. */
  card(
    label: string,
    items: Item[],
    options: CardOptions & { id?: string } = {},
  ): this {
    const { id = `temp-section-${label}`, title = "Card" } = options;
    const tempKind = "regular";
    const idOf = idMaker("tempId");
    const node = (item: Item): Json => ({
      id: idOf(item),
      sectionId: id,
      title: item.title,
      url: item.url ?? "",
      type: item.children ? "folder" : "bookmark",
      note: item.note,
      tags: item.tags,
      dateAdded: item.addedAt,
      children: item.children?.map(node) ?? [],
    });
    const stem = `${this.#names.temporary}/${`${label} ${title}`.replace(/[<>:"/\\|?*#]/g, "_")}`;
    const clashes = this.#sections.values().some(({ path }) => path === `${stem}.json`);
    const path = clashes ? `${stem}_${this.#sections.size}.json` : `${stem}.json`;
    const fields = { sectionType: "temporary", id, label, tempKind, items: items.map(node) };
    return this.#section(id, path, { ...options, title }, fields);
  }

  text(id: string, text: string, at?: Rectangle, color?: string): this {
    return this.#node({ id, type: "text", text, color }, at);
  }

  group(id: string, label: string, at: Rectangle, color?: string): this {
    return this.#node({ id, type: "group", label, color }, at);
  }

  edge(
    fromNode: string,
    toNode: string,
    options: { label?: string; direction?: Direction; fromSide?: string; toSide?: string } = {},
  ): this {
    const { direction = "forward", fromSide = "right", toSide = "left", label } = options;
    const id = `edge - ${this.#edges.length + 1}`;
    this.#edges.push({ id, fromNode, fromSide, toNode, toSide, ...EDGE_ENDS[direction], label });
    return this;
  }

  pathOf(sectionId: string): string {
    return this.#sections.get(sectionId)!.path;
  }

  /** One card's file, which is also what exporting that card alone gives. */
  sectionJson(sectionId: string): string {
    return JSON.stringify(this.#sections.get(sectionId)!.json, null, 2);
  }

  /** The text of every file, by its path from the root. */
  files(): Map<string, string> {
    const layout = JSON.stringify({ nodes: this.#nodes, edges: this.#edges }, null, 2);
    const files = new Map([[`${this.#root}.canvas`, layout]]);
    for (const id of this.#sections.keys()) files.set(this.pathOf(id), this.sectionJson(id));
    return files;
  }

  /** Writes the files into `directory`, which becomes the root. It deletes nothing. */
  writeDirectory(directory: string): string {
    for (const [path, text] of this.files()) {
      write(join(directory, path), new TextEncoder().encode(text));
    }
    return directory;
  }

  zip(): Uint8Array {
    const members = this.files().entries()
      .map(([path, text]) => [`${this.#root}/${path}`, new TextEncoder().encode(text)]);
    return zipSync(Object.fromEntries(members), { level: 0 });
  }

  writeZip(path: string): string {
    write(path, this.zip());
    return path;
  }

  #section(id: string, path: string, options: CardOptions, fields: Json): this {
    const { title = "Bookmark Tree (Permanent)", description = "", at, color } = options;
    const header = { format: "bookmark-canvas-section", schemaVersion: 2 };
    const json = { ...header, title, descriptionMd: description, ...fields };
    this.#sections.set(id, { path, json });
    const file = `${this.#vaultPrefix}${this.#root}/${path}`;
    return at === null ? this : this.#node({ id, type: "file", file, color }, at);
  }

  #node(fields: Json, at: Rectangle = [this.#nodes.length * 600, -5000, 500, 400]): this {
    const [x, y, width, height] = at;
    this.#nodes.push({ ...fields, x, y, width, height });
    return this;
  }
}

function write(path: string, bytes: Uint8Array): void {
  Deno.mkdirSync(dirname(path), { recursive: true });
  Deno.writeFileSync(path, bytes);
}

/** IDs come from the URL or the title, so that editing one item leaves the others' alone. */
function idMaker(prefix: string): (item: Item) => string {
  const uses = new Map<string, number>();
  return (item) => {
    if (item.id !== undefined) return item.id;
    let hash = 0;
    for (const character of item.url ?? item.title) {
      hash = Math.imul(hash, 31) + character.codePointAt(0)! >>> 0;
    }
    const stem = `${prefix}_${hash.toString(36)}`;
    uses.set(stem, (uses.get(stem) ?? 0) + 1);
    return `${stem}_${uses.get(stem)}`;
  };
}

const WORDS = ["bread", "garden", "compiler", "harbour", "violin", "glacier", "数据库", "咖啡"];

/** `count` bookmarks with distinct URLs, in folders of a hundred. */
export function manyBookmarks(count: number, seed = 1): Item[] {
  const random = new Random(seed);
  const one = (number: number): Item =>
    bookmark(
      `${random.pick(WORDS)} ${random.pick(WORDS)} ${number}`,
      `https://site${random.integer(1, 500)}.example/pages/${number}`,
      random.chance(0.1) ? { tags: [random.pick(WORDS)], note: `Note ${number}` } : {},
    );
  return Array.from({ length: Math.ceil(count / 100) }, (_, shelf) => {
    const length = Math.min(100, count - shelf * 100);
    return folder(`Shelf ${shelf}`, Array.from({ length }, (_, at) => one(shelf * 100 + at)));
  });
}

/**
 * A small canvas with one of everything: 8 bookmarks of 6 URLs, 4 folders, 5 cards. The group
 * "Baking" holds A-1 and the group "Starters", which holds A-1-1 and a text card. "Home" holds the
 * copy B and B-1.
 */
export function exampleCanvas(
  options: ConstructorParameters<typeof CanvasBuilder>[0] = {},
): CanvasBuilder {
  const rye = bookmark("Rye loaf", "https://bread.example/rye", { tags: ["bread"], note: "Dense" });
  const starter = bookmark("Feeding a starter", "https://bread.example/starter");
  return new CanvasBuilder(options)
    .main([
      folder("Bookmarks bar", [
        folder("Baking", [rye, starter]),
        bookmark("手冲咖啡", "https://kafei.example/shouchong", { tags: ["咖啡"] }),
      ]),
      folder("Other bookmarks", [bookmark("Tide tables", "https://harbour.example/tides")]),
    ], { description: "Everything.", at: [0, 0, 600, 600] })
    .copy("B", { description: "A second view.", at: [0, 900, 600, 600] })
    .card(
      "A-1",
      [folder("Loaves", [rye, bookmark("Baguette", "https://bread.example/baguette")])],
      {
        title: "Bread",
        at: [900, 100, 500, 400],
      },
    )
    .card("A-1-1", [starter], { title: "Starter", at: [1600, 150, 500, 400] })
    .card("B-1", [bookmark("Tomatoes", "https://garden.example/tomatoes")], {
      title: "Garden",
      at: [800, 950, 500, 400],
    })
    .text("md-node-1", "Feed it **daily**.", [2150, 150, 200, 200])
    .group("group-baking", "Baking", [800, 0, 1700, 700])
    .group("group-starters", "Starters", [1550, 80, 850, 540])
    .group("group-home", "Home", [-60, 840, 1460, 720])
    .edge("permanent-section", "temp-section-A-1", { label: "source of" })
    .edge("temp-section-A-1", "temp-section-A-1-1", { label: "narrows to" })
    .edge("temp-section-A-1-1", "md-node-1", { direction: "none" })
    .edge("permanent-section-copy-B", "temp-section-B-1", { direction: "both" });
}
