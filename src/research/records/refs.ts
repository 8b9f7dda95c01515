import { UserError } from "../../base/errors.ts";
import type { Task } from "../task/task.ts";
import type { Entry } from "./schema.ts";

/**
 * Claims cited in an answer's text, as `[c8]`, `[@ref]` or `[c8, @ref]`. The label of a Markdown
 * link does not count.
 */
const CITED = /\[((?:c\d+|@[\w.:-]+)(?:, ?(?:c\d+|@[\w.:-]+)){0,99})\](?!\()/g;
/** The text of these kinds is shown in the report as prose, so it may cite claims. */
const CITING_KINDS: Entry["kind"][] = ["gap", "conflict", "resolution"];

/**
 * The agent's own names for claims and conflicts. A name means the record of this call that has it,
 * or else the one earlier record.
 */
export class Refs {
  readonly #ids = new Map<string, string>();
  /** The index of the refused entry that each name belongs to. */
  readonly #refused = new Map<string, number>();

  constructor(private readonly task: Task) {}

  /** The entry with each `@ref` replaced by its ID. */
  resolve(entry: Entry): Entry {
    const fields = { ...entry.fields };
    if ("claim_id" in fields) fields.claim_id = this.#idOf(fields.claim_id);
    if ("conflict_id" in fields) fields.conflict_id = this.#idOf(fields.conflict_id);
    if ("claim_ids" in fields) {
      fields.claim_ids = fields.claim_ids.map((id) => this.#idOf(id));
      if (new Set(fields.claim_ids).size < fields.claim_ids.length) {
        throw new UserError("claim_ids names one claim twice, by its ID and by its ref.");
      }
    }
    if (CITING_KINDS.includes(entry.kind) && "text" in fields) {
      fields.text = this.cite(fields.text!);
    }
    if ("answer" in fields) Object.assign(fields, this.#resolveAnswer(fields));
    return { ...entry, fields } as Entry;
  }

  /** The prose with each `[@ref]` replaced by its ID. Other brackets are just the agent's text. */
  cite(prose: string): string {
    return prose.replace(CITED, (whole, list: string) => {
      const names = list.split(/, ?/);
      if (!names.some((name) => this.#isRef(name))) return whole;
      return names.map((name) => `[${this.#idOf(name)}]`).join(" ");
    });
  }

  /** Gives the records that an entry made, in order, the names that it asked for. */
  define({ fields }: Entry, ids: string[]): void {
    refsIn(fields).forEach((ref, at) => {
      if (ref === undefined) return;
      if (this.#ids.has(ref)) {
        throw new UserError(`The ref "${ref}" is used twice in this batch. Choose another.`);
      }
      this.#ids.set(ref, ids[at]!);
    });
  }

  /** Keeps the names of a refused entry from being taken for those of earlier calls. */
  refuse(value: unknown, index: number): void {
    for (const ref of refsIn(value)) if (ref !== undefined) this.#refused.set(ref, index);
  }

  /** Without `claim_ids`, an answer rests on the claims that its text cites. */
  #resolveAnswer(given: { answer: string; claim_ids: string[] }): typeof given {
    const claimIds = new Set(given.claim_ids);
    const answer = given.answer.replace(CITED, (whole, list: string) => {
      const names = list.split(/, ?/);
      // Beside claim_ids, brackets that name no ref of ours are just the agent's text.
      if (given.claim_ids.length > 0 && !names.some((name) => this.#isRef(name))) return whole;
      const ids = names.map((name) => this.#idOf(name));
      for (const id of ids) claimIds.add(id);
      return ids.map((id) => `[${id}]`).join(" ");
    });
    return { answer, claim_ids: [...claimIds] };
  }

  #isRef(written: string): boolean {
    const ref = written.slice(1);
    return written.startsWith("@") && (this.#refused.has(ref) || this.#saved(ref).length > 0);
  }

  #idOf(written: string): string {
    if (!written.startsWith("@")) return written;
    const ref = written.slice(1);
    if (this.#refused.has(ref)) throw new RefOfRefused(written, this.#refused.get(ref)!);
    const ids = this.#ids.has(ref) ? [this.#ids.get(ref)!] : this.#saved(ref);
    if (ids.length === 1) return ids[0]!;
    throw new UserError(
      ids.length === 0
        ? `${written} is not the ref of an earlier entry. Record that first, or use an ID.`
        : `${written} was the ref of several records (${ids.slice(-5).join(", ")}). Use the ID.`,
    );
  }

  #saved(ref: string): string[] {
    return [this.task.claims, this.task.conflicts]
      .flatMap((records) => records.where("body ->> 'ref' = ?", ref).map(({ id }) => id));
  }
}

/** An entry that fails only because an earlier one of its batch did. */
export class RefOfRefused extends UserError {
  constructor(written: string, index: number) {
    super(`It needs ${written} of entries[${index}]. Send it again, unchanged, after that one.`);
  }
}

/**
 * The ref of each record that an entry makes, or `undefined` where it has none. The entry may be
 * malformed.
 */
function refsIn(entry: unknown): (string | undefined)[] {
  const { claims, ref } = Object(entry);
  if (Array.isArray(claims)) return claims.map((claim) => Object(claim).ref);
  return [ref];
}
