import { UserError } from "../../base/errors.ts";
import type { InputFile } from "../files/input_file.ts";
import type { ZipMember } from "../files/zip.ts";
import { fieldNamed } from "../records/field_names.ts";
import { headerAboveUrl, namedHeader, ROWS_SEARCHED } from "../records/header.ts";
import { readRecords } from "../records/read.ts";
import { columnNames, type Row, type Table, tableOf } from "../records/table.ts";
import { isWebAddress } from "../records/values.ts";
import { joinTrees, type Part } from "../tree/merge.ts";
import type { BookmarkTree } from "../tree/tree.ts";
import { type Cell, readWorkbook, type Sheet } from "./workbook.ts";

/** Reads every sheet with a table of links. Where there are several, each is a folder. */
export function readXlsx(members: ZipMember[], file: InputFile): BookmarkTree {
  const sheets = readWorkbook(members, file.origin).filter(({ rows }) => rows.size > 0)
    .map((sheet) => ({ name: sheet.name, table: tableIn(sheet, file) }));
  const count = sheets.filter(({ table }) => table).length;
  if (count === 0) {
    throw new UserError(
      `${file.origin} has no sheet with a header row above its links. ` +
        "Give it a first row such as title, url, tags.",
    );
  }
  const parts = sheets.map(({ name, table }): Part =>
    table
      ? { name, tree: readRecords(table, file), folder: count > 1 ? [name] : [] }
      : { name, reason: "It is a sheet without a header row above its links." }
  );
  return joinTrees(parts, file.origin, "xlsx");
}

function tableIn({ rows }: Sheet, { columns }: InputFile): Table | undefined {
  const first = [...rows.entries().take(ROWS_SEARCHED)];
  const grid = (textOf: (cell: Cell) => string) =>
    first.map(([number, cells]) => {
      const texts: string[] = [];
      for (const [column, cell] of cells) texts[column] = textOf(cell);
      return { number, cells: Array.from(texts, (text = "") => text) };
    });
  const header = namedHeader(grid(({ text }) => text), columns) ??
    headerAboveUrl(grid(({ text, link }) => link ?? text));
  if (!header) return undefined;
  const names = columnNames(header.cells);
  const body = rows.entries().filter(([number]) => number > header.number);
  return tableOf("xlsx", [...body.map(([number, cells]) => rowOf(number, cells, names))]);
}

/** The link behind a cell is that cell's value in a URL column, and otherwise a field of its own. */
function rowOf(number: number, cells: Map<number, Cell>, names: string[]): Row {
  const fields = new Map<string, unknown>();
  for (const [column, { text, link }] of cells) {
    const name = names[column] ?? `(column ${column + 1})`;
    const hidesLink = link && !isWebAddress(text);
    const isUrlColumn = hidesLink && fieldNamed(name) === "url";
    fields.set(name, isUrlColumn ? link : text);
    if (isUrlColumn) fields.set("link text", text);
    else if (hidesLink && !fields.has("hyperlink")) fields.set("hyperlink", link);
  }
  return { position: `row ${number}`, fields };
}
