import { UserError } from "../../base/errors.ts";
import { isReadingState, type RecordFields, TreeBuilder } from "../tree/builder.ts";
import type { BookmarkTree } from "../tree/tree.ts";
import { hasScheme, lacksScheme, withScheme } from "../tree/typed_address.ts";
import { FolderPaths } from "./folders.ts";
import { unescapeFormula } from "./formulas.ts";
import type { Header } from "./header.ts";
import { forEachRow } from "./rows.ts";

/** Each service, by the columns that only it writes. */
const SERVICES = {
  "pocket-csv": ["timeadded", "status"],
  "raindrop-csv": ["excerpt", "cover"],
  "instapaper-csv": ["selection", "folder"],
};
type Format = keyof typeof SERVICES | "csv";

/** Tables with a URL column that hold no bookmarks, by a column that gives them away. */
const PRIVATE_TABLES = [
  { holds: "saved logins", column: "password", names: /password|passwort|密码/ },
  { holds: "browsing history", column: "visit", names: /^(?:visit(?:count|time)|typedcount)/ },
];

/** Reads a table with a URL column: Pocket's, Raindrop's, Instapaper's or anyone's own. */
export function readCsv(text: string, header: Header, origin: string): BookmarkTree {
  assertNotPrivate(header, origin);
  const format = formatOf(header);
  const builder = new TreeBuilder(origin);
  const folders = new FolderPaths(builder);
  forEachRow(text, header, ({ line, cells: written }) => {
    const cells = written.map(unescapeFormula);
    if (cells.length > 0 && cells.every((cell) => cell.trim() === "")) return;
    const position = `line ${line}`;
    const fault = faultOf(cells, header);
    if (fault) return builder.skip(position, fault);
    const item = builder.bookmark(fieldsOf(cells, header, format), position);
    const path = folderPath(cells[header.columns.folder] ?? "", format);
    if (item) folders.contentsOf(path, position).push(item);
  });
  return builder.finish(format, folders.top);
}

function assertNotPrivate(header: Header, origin: string): void {
  const table = PRIVATE_TABLES.find(({ names }) => header.names.some((name) => names.test(name)));
  if (!table) return;
  throw new UserError(
    `${origin} has a ${table.column} column, so it looks like ${table.holds} and was not read. ` +
      "If these are bookmarks, delete that column first.",
  );
}

function formatOf({ names }: Header): Format {
  const service = Object.entries(SERVICES)
    .find(([, columns]) => columns.every((name) => names.includes(name)));
  return service?.[0] as Format ?? "csv";
}

function faultOf(cells: string[], { columns, names }: Header): string | undefined {
  if (cells.length === 0) return "It has a quote that is never closed.";
  if (cells.slice(names.length).some((cell) => cell.trim() !== "")) {
    return `It has ${cells.length} cells, and the header ${names.length}. A cell may need quotes.`;
  }
  const url = cells[columns.url]?.trim() ?? "";
  if (!hasScheme(url) && !lacksScheme(url)) return "Its URL column holds no URL.";
}

function fieldsOf(cells: string[], { columns, noteColumns }: Header, format: Format): RecordFields {
  return {
    // In a table of one's own, `id` is often a row number, which changes.
    id: format === "raindrop-csv" ? cells[columns.id] : undefined,
    title: cells[columns.title],
    url: withScheme(cells[columns.url]!.trim()),
    notes: noteColumns.map((column) => cells[column]),
    tags: tagsIn(cells[columns.tags] ?? "", format),
    added: dateIn(cells[columns.added] ?? ""),
  };
}

function tagsIn(cell: string, format: Format): unknown[] {
  if (cell.startsWith("[")) {
    try {
      return JSON.parse(cell);
    } catch {
      // A list as Python prints it, or a tag that happens to start with a bracket.
      if (/^\['.*'\]$/.test(cell)) return cell.slice(2, -2).split(/', ?'/);
    }
  }
  return cell.split(format === "pocket-csv" ? "|" : format === "csv" ? /[,;|]/ : ",");
}

const SERIAL_DAY = /^[2-7]\d{4}(?:[.,]\d+)?$/;
const SERIAL_OF_1970 = 25_569;

/** A spreadsheet writes a date that lost its format as the days since 1900. */
function dateIn(cell: string): string | number {
  if (!SERIAL_DAY.test(cell)) return cell;
  return Math.round((Number(cell.replace(",", ".")) - SERIAL_OF_1970) * 86_400);
}

function folderPath(cell: string, format: Format): string[] {
  if (format === "instapaper-csv") return isReadingState(cell) || !cell.trim() ? [] : [cell];
  // We write a path as JSON when one of its names holds a slash.
  if (cell.startsWith('["')) {
    try {
      return JSON.parse(cell).map(String);
    } catch {
      // It is a name that happens to start that way.
    }
  }
  return cell.split("/").map((name) => name.trim()).filter(Boolean);
}
