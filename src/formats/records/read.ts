// The one reader of records with a URL, whatever kind of file they came in.
import { UserError } from "../../base/errors.ts";
import { clip } from "../../base/text/strings.ts";
import type { InputFile } from "../files/input_file.ts";
import { TreeBuilder } from "../tree/builder.ts";
import { FolderPaths } from "../tree/folder_paths.ts";
import type { BookmarkTree, Item, PageText } from "../tree/tree.ts";
import { withScheme } from "../tree/typed_address.ts";
import { mapColumns } from "./mapping.ts";
import { assertNotNamedHistory, assertNotPrivate } from "./private_data.ts";
import { serviceOf } from "./services.ts";
import type { Row, Table } from "./table.ts";
import { addressesIn, dateIn, folderPathIn, isEmpty, notesIn, tagsIn } from "./values.ts";

export type RecordSource = Pick<InputFile, "origin"> & Partial<InputFile>;

/** Bounds the work on a file whose keys are data and not names. */
const MAX_COLUMNS = 2000;

export function readRecords(table: Table, file: RecordSource): BookmarkTree {
  const { origin, columns: chosen = {} } = file;
  if (table.names.length > MAX_COLUMNS) {
    throw new UserError(`${origin} has over ${MAX_COLUMNS} columns. Delete those you can spare.`);
  }
  const service = serviceOf(table);
  const isKnownService = service !== undefined && !service.isBareList;
  assertNotPrivate(table, origin, isKnownService);
  if (!isKnownService && !chosen.url) assertNotNamedHistory(table, origin, file.name ?? "");
  const { columns, guessed } = mapColumns(table, chosen, service);
  const builder = new TreeBuilder(origin);
  const folders = new FolderPaths(builder);
  const used = new Set(Object.values(columns).flat());
  const alternatives = [columns.url, columns.title, columns.folder, columns.date]
    .filter((names) => !service && names.length > 1);
  const ignored = new Set<string>();
  const texts = new Map<Item, string>();

  table.forEachRow((row) => {
    const { position, fields, fault } = row;
    if (fault) return builder.skip(position, fault);
    const all = (names: string[]): unknown[] =>
      names.map((name) => fields.get(name)).filter((value) => !isEmpty(value));
    const [url, ...moreUrls] = all(columns.url).map(addressesIn).find(({ length }) => length) ?? [];
    if (!url) return builder.skip(position, describeMissingUrl(table));
    for (const more of moreUrls) {
      builder.skip(position, `Its further link ${clip(more, 60)} needs a row of its own.`);
    }
    const item = builder.bookmark({
      id: all(columns.id)[0],
      title: all(columns.title)[0] ?? row.linkText,
      url: withScheme(url),
      notes: all(columns.note).flatMap((note) => notesIn(note, service)),
      tags: all(columns.tags).flatMap((tags) => tagsIn(tags, service)),
      added: dateIn(all(columns.date)[0], table, service),
    }, position);
    if (!item) return;
    const path = [...row.folder ?? [], ...folderPathIn(all(columns.folder)[0], service)];
    if (path[0] && service?.folderPrefix) path[0] = path[0].replace(service.folderPrefix, "");
    folders.contentsOf(path, position).push(item);
    const text = all(columns.text)[0] ?? textBeside(file, row, service?.textFile);
    if (typeof text === "string" && !service?.failedText?.test(text)) texts.set(item, text);
    for (const [name, value] of fields) if (!used.has(name) && !isEmpty(value)) ignored.add(name);
    // Where a record has two URLs or two titles, only the first is kept.
    for (const names of alternatives) {
      const [kept] = all(names);
      for (const name of names) if (all([name]).some((value) => value !== kept)) ignored.add(name);
    }
  });

  for (const field of guessed) {
    builder.warn(
      `No column of ${origin} is named for the ${field}, so "${clip(columns[field][0]!, 60)}" ` +
        `was taken. To settle it, sync with --column ${field}=NAME.`,
    );
  }
  const { container, names } = table;
  const isExport = service ? container !== "note" : container === "csv";
  const hasOwnColumns = guessed.length > 0 || Object.keys(chosen).length > 0;
  return {
    ...builder.finish(service ? `${service.name}-${container}` : container, folders.top),
    columns: { all: names, ignored: [...ignored] },
    pages: [...texts].map(([item, text]) => pageOf(item, text, table)),
    ...(!isExport || hasOwnColumns) && { freeFormPath: origin },
  };
}

function describeMissingUrl({ container }: Table): string {
  return container.startsWith("json") ? "It has no URL." : "Its URL column holds no URL.";
}

function pageOf({ url, title, addedAt }: Item, text: string, { container }: Table): PageText {
  const isHtml = container !== "note" && /^\s*<[a-z!]|<\/(?:p|div)>/i.test(text);
  return { url: url!, title, text, isHtml, savedAt: addedAt };
}

function textBeside(file: RecordSource, { fields }: Row, pattern?: string): string | undefined {
  const path = pattern?.replace(/\{(\w+)\}/, (_all, name) => {
    const value = fields.get(name);
    return typeof value === "string" ? value : "";
  });
  const bytes = path && file.beside?.(path);
  return bytes ? new TextDecoder().decode(bytes) : undefined;
}
