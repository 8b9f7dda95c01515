// Which columns of a table hold which field: as the user chose, as the service writes them, as their
// names say, or failing all that as their values look.
import { type ChosenColumns, type Field, FIELDS } from "../files/columns.ts";
import { FIELD_NAMES, keysOf, nameKey, stemKey } from "./field_names.ts";
import type { Service } from "./services.ts";
import type { Table } from "./table.ts";
import { isAddress, isEmpty, isWebAddress } from "./values.ts";

export interface Mapping {
  /** For each field, the names of its columns, the likeliest first. */
  columns: Record<Field | "id", string[]>;
  /** The fields whose column was picked by its values. */
  guessed: Field[];
}

export function mapColumns(table: Table, chosen: ChosenColumns, service?: Service): Mapping {
  const namesByKey = Map.groupBy(table.names, nameKey);
  const namesByStem = Map.groupBy(table.names, stemKey);
  const taken = new Set<string>();
  const free = (keys: string[]): string[] => {
    const names = [namesByKey, namesByStem]
      .flatMap((byKey) => keys.flatMap((key) => byKey.get(key) ?? []));
    return [...new Set(names).difference(taken)];
  };
  const columns = {} as Mapping["columns"];
  const take = (field: Field | "id", names: string[]): void => {
    for (const name of columns[field] = names) taken.add(name);
  };

  for (const field of FIELDS) {
    const name = chosen[field];
    const found = name ? namesByKey.get(nameKey(name)) : undefined;
    if (found || name === "") take(field, found ?? []);
  }
  const open = FIELDS.filter((field) => !columns[field]);
  // In a table of one's own, `id` is often a row number, which changes.
  take("id", free(keysOf(service?.columns?.id ?? "")));
  for (const field of open) {
    const own = service?.columns?.[field];
    const named = free(own ? keysOf(own) : FIELD_NAMES[field]);
    // A column named "Address" may hold streets.
    const fitting = field === "url" ? named.filter((name) => holds(table, name, isAddress)) : named;
    // JSON records may each use another name for a field. In a grid only one column holds it.
    const takesAll = own || field === "note" || table.container.startsWith("json");
    take(field, (fitting.length > 0 ? fitting : named).slice(0, takesAll ? undefined : 1));
  }

  const guessed: Field[] = [];
  const guess = (field: Field, pick: (table: Table, names: string[]) => string | undefined) => {
    const name = open.includes(field) &&
      pick(table, table.names.filter((name) => !taken.has(name)));
    if (!name) return;
    take(field, [name]);
    guessed.push(field);
  };
  if (!service && !columns.url.some((name) => holds(table, name, isAddress))) {
    guess("url", likeliestUrl);
  }
  if (!service && columns.title.length === 0) guess("title", likeliestTitle);
  return { columns, guessed };
}

function valuesOf({ sample }: Table, name: string): unknown[] {
  return sample.map(({ fields }) => fields.get(name)).filter((value) => !isEmpty(value));
}

function holds(table: Table, name: string, test: (value: unknown) => boolean): boolean {
  return valuesOf(table, name).some(test);
}

/** The first of the names that score nearly as well as the best, if that is at least one half. */
function firstOfBest(names: string[], score: (name: string) => number): string | undefined {
  const scores = names.map(score);
  const best = scores.reduce((most, score) => Math.max(most, score), 0);
  return best >= 0.5 ? names[scores.findIndex((score) => score >= best * 0.8)] : undefined;
}

function likeliestUrl(table: Table, names: string[]): string | undefined {
  const pages = names.filter((name) => !/image|icon|thumb|cover|logo|avatar/i.test(name));
  const share = (name: string): number =>
    valuesOf(table, name).filter(isWebAddress).length / table.sample.length;
  return firstOfBest(pages, share);
}

const LONGEST_USUAL_TITLE = 200;
/** An ID, a date, an email address or a password: a digit or an `@`, and no space between words. */
const CODE = /^(?=.*[\d@])[!-~]+$/;

/** Titles are words, short, nearly always there and nearly all different. */
function likeliestTitle(table: Table, names: string[]): string | undefined {
  const isTitle = (value: unknown): boolean =>
    typeof value === "string" && value.length <= LONGEST_USUAL_TITLE && /\p{L}/u.test(value) &&
    !CODE.test(value) && !isWebAddress(value);
  const share = (name: string): number =>
    new Set(valuesOf(table, name).filter(isTitle)).size / table.sample.length;
  const hinted = names.filter((name) => /title|titel|titre|标题|名称/i.test(name));
  return firstOfBest(hinted, share) ?? firstOfBest(names, share);
}
