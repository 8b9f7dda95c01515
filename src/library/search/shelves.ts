import type { Database } from "../../base/storage/sqlite.ts";
import { prefixOf } from "./old_terms.ts";
import type { InvertedLists } from "./inverter.ts";
import { Packer, type Posting, rowOf, skipLists, unpackList, weightOf } from "./postings.ts";

/** The terms that start alike, separated by spaces, and a packed list of postings for each. */
export interface Shelf {
  terms: string;
  postings: Uint8Array;
}

/** The weight of a change that takes a row out of a term's list. */
export const GONE = 0;

export function readShelf(index: Database, prefix: string): Shelf | undefined {
  return index.get(
    "SELECT terms, postings FROM search_terms JOIN search_postings USING (prefix) WHERE prefix = ?",
    prefix,
  );
}

function writeShelf(index: Database, prefix: string, { terms, postings }: Shelf): void {
  if (terms === "") {
    index.run("DELETE FROM search_terms WHERE prefix = ?", prefix);
    index.run("DELETE FROM search_postings WHERE prefix = ?", prefix);
  } else {
    index.run("REPLACE INTO search_terms VALUES (?, ?)", prefix, terms);
    index.run("REPLACE INTO search_postings VALUES (?, ?)", prefix, postings);
  }
}

/** Applies changes, each of which replaces what a term's list had for its row. */
export function updateShelves(index: Database, { terms, changed, listOf }: InvertedLists): void {
  const packer = new Packer();
  for (const [prefix, touched] of Map.groupBy(changed, (term) => prefixOf(terms[term]!))) {
    const shelf = readShelf(index, prefix);
    const rest = shelf && takeOut(shelf, new Set(touched.map((term) => terms[term]!)), packer);
    const shelved = rest?.shelved ?? [];
    for (const term of touched) {
      const list = merged(rest?.taken.get(terms[term]!), listOf(term));
      if (list.length === 0) continue;
      shelved.push(terms[term]!);
      packer.add(list);
    }
    writeShelf(index, prefix, { terms: shelved.join(" "), postings: packer.take() });
  }
}

/** Unpacks the lists of some terms, and copies the rest of the shelf to the packer as it is. */
function takeOut(
  { terms, postings }: Shelf,
  wanted: Set<string>,
  packer: Packer,
): { shelved: string[]; taken: Map<string, Posting[]> } {
  const shelved: string[] = [];
  const taken = new Map<string, Posting[]>();
  let copied = 0, passed = 0;
  for (const term of terms.split(" ")) {
    if (!wanted.has(term)) {
      shelved.push(term);
      passed++;
      continue;
    }
    const start = skipLists(postings, copied, passed);
    packer.addPacked(postings.subarray(copied, start));
    taken.set(term, unpackList(postings, start));
    copied = skipLists(postings, start, 1);
    passed = 0;
  }
  packer.addPacked(postings.subarray(copied));
  return { shelved, taken };
}

function merged(stored: Posting[] | undefined, changes: Float64Array): ArrayLike<Posting> {
  if (!ascends(changes)) changes.sort();
  if (!stored) return changes;
  const list: Posting[] = [];
  let at = 0;
  for (const change of changes) {
    const row = rowOf(change);
    for (; at < stored.length && rowOf(stored[at]!) <= row; at++) {
      if (rowOf(stored[at]!) < row) list.push(stored[at]!);
    }
    if (weightOf(change) !== GONE) list.push(change);
  }
  return list.concat(stored.slice(at));
}

function ascends(postings: Float64Array): boolean {
  for (let at = 1; at < postings.length; at++) if (postings[at - 1]! > postings[at]!) return false;
  return true;
}
