/** One record: a row of a table, a JSON object, or the properties of a note. */
export interface Row {
  /** Where a person finds it, such as `line 12` or `lists[0].cards[3]`. */
  position: string;
  /** Its values by the names that the file gives them. */
  fields: Map<string, unknown>;
  /** The folders that the file's own nesting puts it in. */
  folder?: string[];
  /** The words that a spreadsheet shows in place of its URL. */
  linkText?: string;
  /** Why it cannot be read, as a sentence. */
  fault?: string;
}

/** Records from any kind of file, before anything is known about what their fields mean. */
export interface Table {
  container: "csv" | "xlsx" | "sqlite" | "json" | "jsonl" | "note";
  /** The names of the fields, as written. */
  names: string[];
  /** The names of what holds the records: the JSON keys above them, or the SQLite table. */
  holders?: string[];
  /** A workbook from an old Mac numbers its days from 1904, and not from 1900. */
  countsFrom1904?: boolean;
  /** The first rows, by which a column is recognised when its name says nothing. */
  sample: Row[];
  /** Rows are handed over one at a time, so that a large file is not held twice. */
  forEachRow(visit: (row: Row) => void): void;
}

export const SAMPLE_ROWS = 200;

export function tableOf(container: Table["container"], rows: Row[], holders?: string[]): Table {
  const names = new Set<string>();
  for (const { fields } of rows) for (const name of fields.keys()) names.add(name);
  return {
    container,
    names: [...names],
    holders,
    sample: rows.slice(0, SAMPLE_ROWS),
    forEachRow: (visit) => rows.forEach((row) => visit(row)),
  };
}

/** A header's cells as names. One that is empty or repeated is named by its column's number. */
export function columnNames(header: string[]): string[] {
  const names = new Set<string>();
  for (const [index, cell] of header.entries()) {
    const name = cell.trim();
    const place = `column ${index + 1}`;
    names.add(!name ? place : names.has(name) ? `${name} (${place})` : name);
  }
  return [...names];
}
