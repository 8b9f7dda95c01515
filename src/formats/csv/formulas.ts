// A spreadsheet runs a cell that starts with one of these signs, also when the cell is in quotes.
// Apostrophes that are there already get one more, so that taking one off is always right.
const FORMULA = /^['\s]*[=+\-@＝＋－＠]/;

/** Puts an apostrophe before a cell that a spreadsheet would run as a formula. */
export function escapeFormula(cell: string): string {
  return FORMULA.test(cell) ? `'${cell}` : cell;
}

/** Undoes {@link escapeFormula}. */
export function unescapeFormula(cell: string): string {
  return cell.startsWith("'") && FORMULA.test(cell) ? cell.slice(1) : cell;
}
