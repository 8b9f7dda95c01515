import { parse } from "csv-parse/sync";
import { fold } from "../../base/text/fold.ts";

/** For each field, the names that its column goes by, the likeliest first. */
const COLUMN_NAMES = {
  url: [
    ...["url", "link", "href", "uri", "pageurl", "bookmarkurl", "linkurl", "address"],
    ...["webaddress", "website", "网址", "链接"],
  ],
  title: ["title", "name", "pagetitle", "标题", "名称"],
  folder: ["folder", "folderpath", "folders", "collection", "category", "文件夹", "分类"],
  tags: ["tags", "tag", "labels", "keywords", "documenttags", "标签"],
  added: [
    ...["timeadded", "created", "createdat", "timestamp", "dateadded", "added", "addedat"],
    ...[
      "adddate",
      "savedat",
      "saveddate",
      "datesaved",
      "datecreated",
      "date",
      "time",
      "日期",
      "时间",
    ],
  ],
  id: ["id"],
};

const NOTE_NAMES = [
  ...["note", "notes", "comment", "comments", "description", "excerpt", "selection", "highlights"],
  ...["备注", "描述"],
];

export interface Header {
  delimiter: string;
  /** Its line, counted from 1. */
  line: number;
  /** Folded, and without spaces, dashes or underscores. */
  names: string[];
  /** The index of each field's column, or -1. */
  columns: Record<keyof typeof COLUMN_NAMES, number>;
  noteColumns: number[];
}

const DELIMITERS = [",", ";", "\t", "|"];
/** People put a title, a date and some empty rows above the header. */
const LINES_SEARCHED = 30;
const CHARACTERS_SEARCHED = 65_536;

/** The first line that names a URL column, with the delimiter that splits it best. */
export function findHeader(text: string): Header | undefined {
  const lines = text.slice(0, CHARACTERS_SEARCHED).split("\n", LINES_SEARCHED);
  const candidates = lines
    .flatMap((line, index) => DELIMITERS.map((delimiter) => asHeader(line, index + 1, delimiter)))
    .filter(({ columns }) => columns.url >= 0);
  // A title row such as "Links, link" names one column at most; the real header names more.
  return candidates.sort((a, b) => knownColumns(b) - knownColumns(a))[0];
}

function knownColumns({ columns, noteColumns }: Header): number {
  return Object.values(columns).filter((column) => column >= 0).length + noteColumns.length;
}

function asHeader(text: string, line: number, delimiter: string): Header {
  const names = cellsOf(text, delimiter).map((cell) => fold(cell).replace(/[\s_-]/g, ""));
  const columnsNamed = (known: string[]): number[] =>
    known.map((name) => names.indexOf(name)).filter((column) => column >= 0);
  const columns = Object.entries(COLUMN_NAMES)
    .map(([field, known]) => [field, columnsNamed(known)[0] ?? -1]);
  const noteColumns = columnsNamed(NOTE_NAMES);
  return { delimiter, line, names, columns: Object.fromEntries(columns), noteColumns };
}

/** The cells of one line, forgiving stray quotes. None if a quote is never closed. */
export function cellsOf(line: string, delimiter: string): string[] {
  try {
    return parse(line, { delimiter, relax_quotes: true, ltrim: true })[0] ?? [];
  } catch {
    return [];
  }
}
