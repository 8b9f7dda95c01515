// The cells of an Excel workbook. The npm readers that are small enough leave out a cell's hyperlink,
// which is where many tables keep the URL, and they unpack the archive without our limits.
import { posix } from "node:path";
import type { ZipMember } from "../files/zip.ts";
import { scanXml, type XmlListener } from "../xml/scan.ts";

interface Workbook {
  sheets: Sheet[];
  countsFrom1904: boolean;
}

export interface Sheet {
  name: string;
  /** The rows that hold anything, by their number. Each has its cells by their column's index. */
  rows: Map<number, Map<number, Cell>>;
}

export interface Cell {
  text: string;
  link?: string;
}

type Scan = (part: string, listener: XmlListener) => void;

const WORKBOOK = "xl/workbook.xml";
const HYPERLINK_FORMULA = /^HYPERLINK\(\s*"([^"]+)"/i;

export function readWorkbook(members: ZipMember[], origin: string): Workbook {
  const parts = new Map(members.map((member) => [member.path, member]));
  const scan: Scan = (part, listener) => {
    const bytes = parts.get(part)?.read();
    // Each part is read once, so that many sheets cannot all be the same large one.
    parts.delete(part);
    if (bytes) scanXml(new TextDecoder().decode(bytes), origin, listener);
  };
  const strings = sharedStrings(scan);
  const targets = relationships(scan, WORKBOOK);
  const listed: { name: string; part: string }[] = [];
  let countsFrom1904 = false;
  scan(WORKBOOK, {
    open(element, { name = "", "r:id": id, date1904 }) {
      countsFrom1904 ||= date1904 === "1" || date1904 === "true";
      const target = element === "sheet" && targets.get(id);
      if (target) listed.push({ name, part: posix.resolve("/xl", target).slice(1) });
    },
  });
  const sheets = listed.map(({ name, part }) => ({ name, rows: readCells(scan, part, strings) }));
  return { sheets, countsFrom1904 };
}

function relationships(scan: Scan, part: string): Map<unknown, string | undefined> {
  const targets = new Map<unknown, string | undefined>();
  scan(`${posix.dirname(part)}/_rels/${posix.basename(part)}.rels`, {
    open: (_element, { Id, Target }) => targets.set(Id, Target),
  });
  return targets;
}

function sharedStrings(scan: Scan): string[] {
  const strings: string[] = [];
  scan("xl/sharedStrings.xml", {
    open: (element) => element === "si" && strings.push(""),
    close(element, text, _attributes, parent) {
      // `rPh` holds the reading of Japanese text, which is not shown.
      if (element === "t" && parent !== "rPh") strings[strings.length - 1] += unescape(text);
    },
  });
  return strings;
}

function readCells(scan: Scan, part: string, strings: string[]): Sheet["rows"] {
  const rows: Sheet["rows"] = new Map();
  const links = relationships(scan, part);
  let row = 0, column = -1, cell: Cell = { text: "" };
  scan(part, {
    open(element, { r, ref, location, "r:id": id }) {
      if (element === "row") [row, column] = [Number(r) || row + 1, -1];
      else if (element === "c") [column, cell] = [r ? placeOf(r).column : column + 1, { text: "" }];
      else if (element === "hyperlink" && ref && id && links.get(id)) {
        const place = placeOf(ref);
        const linked = rows.get(place.row)?.get(place.column);
        // Excel keeps what follows a URL's `#` apart from it.
        if (linked) linked.link = links.get(id) + (location ? `#${location}` : "");
      }
    },
    close(element, text, { t: type }, parent) {
      if (element === "v" || (element === "t" && parent !== "rPh")) cell.text += unescape(text);
      else if (element === "f") cell.link = HYPERLINK_FORMULA.exec(text)?.[1];
      else if (element === "c" && (cell.text || cell.link)) {
        if (type === "s") cell.text = strings[Number(cell.text)] ?? "";
        rows.getOrInsertComputed(row, () => new Map()).set(column, cell);
      }
    },
  });
  return rows;
}

/** `B7` is in row 7 and column 1. */
function placeOf(reference: string): { row: number; column: number } {
  const [, letters = "A", row] = /^([A-Z]{1,3})(\d+)/.exec(reference) ?? [];
  const column = [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0);
  return { row: Number(row), column: column - 1 };
}

/** A character that XML cannot hold is written as in `_x000D_`. */
function unescape(text: string): string {
  return text.replace(/_x([\dA-F]{4})_/g, (_all, code) => String.fromCharCode(parseInt(code, 16)))
    .replace(/\r\n?/g, "\n");
}
