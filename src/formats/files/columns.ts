import { UserError } from "../../base/errors.ts";

/** What a column can hold. `text` is the text of the page itself. */
export const FIELDS = ["url", "title", "folder", "tags", "note", "date", "text"] as const;
export type Field = typeof FIELDS[number];

/** The column that the user named for a field. An empty name means that no column holds it. */
export type ChosenColumns = Partial<Record<Field, string>>;

/** Reads choices such as `title=Resource`. */
export function parseColumns(choices: string[]): ChosenColumns {
  return Object.fromEntries(choices.map((choice) => {
    const [, written = "", name = ""] = /^([^=]*)=(.*)$/s.exec(choice) ?? [];
    const field = FIELDS.find((field) => field === written.trim().toLowerCase());
    if (field) return [field, name.trim()];
    throw new UserError(
      `"${choice}" chooses no column. Write FIELD=NAME, where FIELD is one of ${
        FIELDS.join(", ")
      }.`,
    );
  }));
}
