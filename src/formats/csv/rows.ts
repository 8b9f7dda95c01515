import { CsvError, parse } from "csv-parse/sync";
import { cellsOf, type Header } from "./header.ts";

export interface CsvRow {
  /** Where it starts. */
  line: number;
  /** None if its quotes cannot be made out. */
  cells: string[];
}

const NEWLINE = 0x0a;
const BLANKS = [NEWLINE, 0x20];

/**
 * Visits each row below the header. A quote that is never closed would take all later rows with
 * it, so after a fault that one line is read alone, and parsing starts again on the next.
 */
export function forEachRow(text: string, header: Header, visit: (row: CsvRow) => void): void {
  const bytes = Buffer.from(text);
  const { delimiter } = header;
  let offset = 0, line = 1;

  function takeLine(): string {
    const start = offset;
    offset = bytes.indexOf(NEWLINE, start) + 1 || bytes.length;
    line++;
    return bytes.toString("utf8", start, offset);
  }

  function skipEmptyLines(): void {
    for (; BLANKS.includes(bytes[offset]!); offset++) if (bytes[offset] === NEWLINE) line++;
  }

  while (line <= header.line) takeLine();
  while (offset < bytes.length) {
    const start = offset;
    try {
      parse(bytes.subarray(start), {
        delimiter,
        record_delimiter: "\n",
        relax_column_count: true,
        skip_empty_lines: true,
        // People type a space after the comma, before the quote.
        trim: true,
        on_record(cells, progress) {
          skipEmptyLines();
          visit({ line, cells });
          for (; offset < start + progress.bytes; offset++) if (bytes[offset] === NEWLINE) line++;
          return null;
        },
      });
      return;
    } catch (error) {
      if (!(error instanceof CsvError)) throw error;
      skipEmptyLines();
      visit({ line, cells: cellsOf(takeLine(), delimiter) });
    }
  }
}
