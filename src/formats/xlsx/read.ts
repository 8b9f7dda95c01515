import { UserError } from "../../base/errors.ts";
import type { InputFile } from "../files/input_file.ts";
import type { ZipMember } from "../files/zip.ts";
import { fieldNamed } from "../records/field_names.ts";
import { areRowsOfLinks, headerAboveUrl, namedHeader, ROWS_SEARCHED } from "../records/header.ts";
import { readRecords } from "../records/read.ts";
import { columnNames, type Row, type Table, tableOf } from "../records/table.ts";
import { isWebAddress } from "../records/values.ts";
import { joinTrees, type Part } from "../tree/merge.ts";
import type { BookmarkTree } from "../tree/tree.ts";
import { type Cell, readWorkbook, type Sheet } from "./workbook.ts";

/** Reads every sheet with a table of links. Where there are several, each is a folder. */
export function readXlsx(members: ZipMember[], file: InputFile): BookmarkTree {
  const { sheets, countsFrom1904 } = readWorkbook(members, file.origin);
  const tables = sheets.filter(({ rows }) => rows.size > 0)
    .map((sheet) => ({ name: sheet.name, table: tableIn(sheet, file, countsFrom1904) }));
  const count = tables.filter(({ table }) => table).length;
  if (count === 0) {
    throw new UserError(
      `${file.origin} has no sheet with a header row above its links. ` +
        "Give it a first row such as title, url, tags.",
    );
  }
  const parts = tables.map(({ name, table }): Part =>
    table
      ? { name, tree: readRecords(table, file), folder: count > 1 ? [name] : [] }
      : { name, reason: "It is a sheet without a header row above its links." }
  );
  return joinTrees(parts, file.origin, "xlsx");
}

function tableIn({ rows }: Sheet, file: InputFile, countsFrom1904: boolean): Table | undefined {
  const first = [...rows.entries().take(ROWS_SEARCHED)];
  const grid = (textOf: (cell: Cell) => string) =>
    first.map(([number, cells]) => {
      const texts: string[] = [];
      for (const [column, cell] of cells) texts[column] = textOf(cell);
      return { number, cells: Array.from(texts, (text = "") => text) };
    });
  const withLinks = grid(({ text, link }) => link ?? text);
  const header = namedHeader(grid(({ text }) => text), file.columns) ?? headerAboveUrl(withLinks);
  const isReadable = header ||
    (!file.isOneOfMany && areRowsOfLinks(withLinks.map(({ cells }) => cells)));
  if (!isReadable) return undefined;
  const names = columnNames(header?.cells ?? []);
  const body = rows.entries().filter(([number]) => number > (header?.number ?? 0));
  const table = tableOf("xlsx", [...body.map(([number, cells]) => rowOf(number, cells, names))]);
  return { ...table, countsFrom1904 };
}

/** The link behind a cell is that cell's value in a URL column, and otherwise a field of its own. */
function rowOf(number: number, cells: Map<number, Cell>, names: string[]): Row {
  const fields = new Map<string, unknown>();
  let linkText: string | undefined;
  for (const [column, { text, link }] of cells) {
    const name = names[column] ?? `column ${column + 1}`;
    // A whole URL wins over the link behind it, which Excel leaves as it was when a cell is edited.
    const hidesLink = link && (!isWebAddress(text) || /…|\.\.\.$/.test(text));
    const isUrlColumn = hidesLink && fieldNamed(name) === "url";
    fields.set(name, isUrlColumn ? link : text);
    if (isUrlColumn) linkText = text;
    else if (hidesLink && !fields.has("hyperlink")) fields.set("hyperlink", link);
  }
  return { position: `row ${number}`, fields, linkText };
}
