import * as z from "zod";
import { UserError } from "../../base/errors.ts";
import { distinct, identifier, text, validate } from "../../base/schema.ts";
import {
  budgetLimits,
  jsonOfAtMost,
  MAX_QUESTIONS,
  questionFields,
  RUN_STATUSES,
} from "../task/fields.ts";

const id = identifier();
const idOrRef = z.string().refine(
  (value) => id.safeParse(value.replace(/^@/, "")).success,
  "must be an ID, or @ and the ref of an earlier entry in the batch",
);
const note = text(4000);

const quote = text(4000).transform((quote) => quote.trim());

const citations = z.array(z.strictObject({ source_id: id, quote })).max(12).refine(
  (list) => new Set(list.map((citation) => JSON.stringify(citation))).size === list.length,
  "must not hold repeats",
);

const claimFields = {
  statement: text(4000),
  question_ids: distinct(id, 1, MAX_QUESTIONS).optional(),
  confidence: z.enum(["low", "medium", "high"]).optional(),
  inference: z.boolean().default(false),
  ref: id.optional(),
};

const FIELDS = {
  source_review: {
    source_id: id,
    verdict: z.enum(["accepted", "rejected", "uncertain"]),
    text: note,
  },
  claim: { question_id: id.optional(), citations: citations.min(1), ...claimFields },
  page: {
    url: text(8192),
    outcome: z.enum(["relevant", "nothing_relevant", "wrong_page"]),
    text: note.optional(),
    claims: z.array(
      z.strictObject({ passage_id: text(64).optional(), quote: quote.optional(), ...claimFields }),
    ).max(20).default([]),
  },
  screening: { queries: z.array(text(500)).min(1).max(30), text: note },
  unreachable: { text: note },
  retraction: { claim_id: idOrRef, text: note },
  answer: {
    question_id: id,
    answer: text(12_000),
    claim_ids: distinct(idOrRef, 0, 100).default([]),
  },
  gap: { question_id: id, text: note },
  question: questionFields,
  conflict: { claim_ids: distinct(idOrRef, 2, 100), text: note, ref: id.optional() },
  resolution: { conflict_id: idOrRef, claim_ids: distinct(idOrRef, 1, 100), text: note },
  inventory_review: {
    inventory_id: id,
    disposition: z.enum(["reviewed", "excluded", "blocked"]),
    text: note,
    question_ids: distinct(id, 0, 24).default([]),
    source_ids: distinct(id, 0, 12).default([]),
    claim_ids: distinct(idOrRef, 0, 100).default([]),
    citations: citations.default([]),
    reason_code: z.enum(["out_of_scope", "non_content", "private"]).optional(),
  },
  interruption: { operation_id: id, text: note },
  external_run: {
    id,
    provider: id,
    run_id: text(512),
    status: z.enum(RUN_STATUSES),
    text: note,
    result: z.record(z.string(), z.unknown()).check(jsonOfAtMost(10_000_000)).optional(),
    artifact_path: text(4096).optional(),
  },
  budget: { budget: budgetLimits, text: note },
  resume: { text: note },
};

export type Kind = keyof typeof FIELDS;
/** An entry of one kind, without its `kind`. */
export type Fields<K extends Kind> = z.output<z.ZodObject<typeof FIELDS[K]>>;
export type Entry<K extends Kind = Kind> = { [Each in K]: { kind: Each; fields: Fields<Each> } }[K];

const SCHEMAS = new Map(
  Object.entries(FIELDS).map(([kind, shape]) => [kind, z.strictObject(shape)]),
);
const kindSchema = z.looseObject({ kind: z.enum(Object.keys(FIELDS) as Kind[]) });

/** Checks the form of an entry. The error shows the whole shape of its kind. */
export function parseEntry(value: unknown): Entry {
  const { kind, ...given } = validate(kindSchema, value, "Invalid entry");
  try {
    const fields: unknown = validate(SCHEMAS.get(kind)!, given, `Invalid ${kind}`);
    return { kind, fields } as Entry;
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    throw error.followedBy(`Its shape (* is required): ${shapeOf(FIELDS[kind])}`);
  }
}

/** Such as `{claim_ids*: [...], confidence: low|medium|high}`. */
function shapeOf(fields: Record<string, z.ZodType>): string {
  const members = Object.entries(fields).map(([name, schema]) => {
    const form = formOf(schema);
    return name + (schema.safeParse(undefined).success ? "" : "*") + (form && `: ${form}`);
  });
  return `{${members.join(", ")}}`;
}

function formOf(schema: z.core.$ZodType): string {
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodDefault) {
    return formOf(schema.unwrap());
  }
  if (schema instanceof z.ZodArray) return `[${formOf(schema.element) || "ID"}]`;
  if (schema instanceof z.ZodObject) return shapeOf(schema.shape);
  return schema instanceof z.ZodEnum ? schema.options.join("|") : "";
}
