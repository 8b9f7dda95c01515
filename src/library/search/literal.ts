import type { Database } from "../../base/storage/sqlite.ts";
import { foldField } from "../sources/text_index.ts";

/** The rows of all bookmarks that hold `literal` in one of their fields, both sides folded. */
export function rowsHolding(index: Database, literal: string): number[] {
  return JSON.parse(
    index.value<string>(
      "SELECT json_group_array(id) FROM item_texts WHERE instr(text, ?)",
      foldField(literal),
    )!,
  );
}
