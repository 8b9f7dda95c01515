import type { InputFile } from "../files/input_file.ts";
import { readRecords } from "../records/read.ts";
import { columnNames, type Row, SAMPLE_ROWS } from "../records/table.ts";
import type { BookmarkTree } from "../tree/tree.ts";
import { unescapeFormula } from "./formulas.ts";
import type { Header } from "./header.ts";
import { forEachRow } from "./rows.ts";

const SAMPLE_CHARACTERS = 131_072;

export function readCsv(text: string, header: Header, file: InputFile): BookmarkTree {
  const names = columnNames(header.cells);

  function visitRows(text: string, visit: (row: Row) => void): void {
    forEachRow(text, header, ({ line, cells }) => {
      if (cells.length > 0 && cells.every((cell) => cell.trim() === "")) return;
      const fields = new Map<string, unknown>();
      cells.slice(0, names.length).forEach((cell, at) => {
        fields.set(names[at]!, unescapeFormula(cell));
      });
      visit({ position: `line ${line}`, fields, fault: faultOf(cells, names.length) });
    });
  }

  const sample: Row[] = [];
  visitRows(text.slice(0, SAMPLE_CHARACTERS), (row) => {
    if (!row.fault && sample.length < SAMPLE_ROWS) sample.push(row);
  });
  const visitAll = (visit: (row: Row) => void): void => visitRows(text, visit);
  return readRecords({ container: "csv", names, sample, forEachRow: visitAll }, file);
}

function faultOf(cells: string[], columns: number): string | undefined {
  if (cells.length === 0) return "It has a quote that is never closed.";
  if (cells.slice(columns).some((cell) => cell.trim() !== "")) {
    return `It has ${cells.length} cells, and the header ${columns}. A cell may need quotes.`;
  }
}
