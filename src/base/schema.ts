import * as z from "zod";
import { toDotPath } from "zod/v4/core";
import { UserError } from "./errors.ts";
import { argument, Message, type MessagePart, say, type Sentence } from "./message.ts";

// These checks are made once and shared. Chained methods would each build a whole schema, at every
// start of the program.
const TEXT_CHECKS = [
  z.refine<string>((value) => value.trim() !== "", "must not be blank"),
  z.refine<string>((value) => !value.includes("\0"), "must not hold a NUL character"),
];

/** A non-blank string of at most `max` characters, without NUL. */
export function text(max: number): z.ZodString {
  return z.string().check(z.maxLength(max), ...TEXT_CHECKS);
}

/** An ID that the caller chooses. It is safe as a file name. */
export function identifier(): z.ZodString {
  return z.string().max(80).refine(
    (value) => /^[A-Za-z0-9][A-Za-z0-9_.-]*$/.test(value),
    "must start with a letter or digit, and hold only letters, digits, '_', '.' and '-'",
  );
}

export function integer(min: number, max: number): z.ZodInt {
  return z.int().check(z.gte(min), z.lte(max));
}

/** A list of `min` to `max` strings without repeats. */
export function distinct<Item extends z.ZodType<string>>(
  item: Item,
  min: number,
  max: number,
): z.ZodArray<Item> {
  return z.array(item).min(min).max(max)
    .refine((items) => new Set(items).size === items.length, "must not hold repeats");
}

/** The `offset` and `limit` arguments of a paged tool. */
export function paging(
  max: number,
  usual: number,
): { offset: z.ZodDefault<z.ZodInt>; limit: z.ZodDefault<z.ZodInt> } {
  return {
    offset: z.int().min(0).default(0).meta({ help: "Where the page starts" }),
    limit: integer(1, max).default(usual).meta({ help: "Size of the page" }),
  };
}

const MOST_PROBLEMS_SHOWN = 5;

/** A place in a value, and what is wrong there as the end of a sentence. */
interface Fault {
  path: PropertyKey[];
  complaint: string;
}

/** Checks a value against a schema, or throws an error that names each bad field. */
export function validate<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
  heading: string,
): z.output<Schema> {
  return parse(schema, value, (faults) => new UserError(`${heading}: ${listed(faults, placeOf)}.`));
}

/** Checks a tool's arguments. The refusal holds them as data, so a terminal can name its flags. */
export function validateArguments<Schema extends z.ZodType>(
  schema: Schema,
  args: unknown,
  toolName: string,
): z.output<Schema> {
  return parse(
    schema,
    args,
    (faults) => invalidArguments(toolName, placeOf(faults[0]!.path), listed(faults, argumentAt)),
  );
}

export function invalidArguments(toolName: string, subject: string, faults: Sentence): UserError {
  const sentence = say`Invalid arguments${{
    forAgent: ` for ${toolName}`,
    forPerson: "",
  }}: ${faults}.`;
  return new UserError(sentence, { code: "invalid_arguments", subject });
}

function parse<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
  errorFor: (faults: Fault[]) => UserError,
): z.output<Schema> {
  // Compiling a parser for the schema would take longer than the few parses that a process does.
  const parsed = schema.safeParse(value, { error: explain, jitless: true });
  if (parsed.success) return parsed.data;
  throw errorFor(parsed.error.issues.flatMap((issue) => locate(issue, [])));
}

function listed(faults: Fault[], name: typeof argumentAt): Message {
  const hidden = faults.length - MOST_PROBLEMS_SHOWN;
  const shown = faults.slice(0, MOST_PROBLEMS_SHOWN)
    .map(({ path, complaint }) => say`${name(path)} ${complaint}`);
  return Message.join([...shown, ...hidden > 0 ? [`and ${hidden} more`] : []], "; ");
}

function placeOf(path: PropertyKey[]): string {
  return toDotPath(path) || "the input";
}

/** A flag sets a whole argument or one item of a list. A deeper place keeps its path. */
function argumentAt(path: PropertyKey[]): MessagePart {
  const [name, index] = path;
  if (typeof name !== "string" || path.length > 2) return placeOf(path);
  return index === undefined || typeof index === "number" ? argument(name, index) : placeOf(path);
}

function locate(issue: z.core.$ZodIssue, parentPath: PropertyKey[]): Fault[] {
  const path = [...parentPath, ...issue.path];
  if (issue.code === "invalid_union") {
    // The branch whose type fits is the one that the caller meant.
    const meant = issue.errors.find((branch) =>
      !branch.some((inner) => inner.code === "invalid_type" && inner.path.length === 0)
    );
    if (meant) return meant.flatMap((inner) => locate(inner, path));
  }
  return [{ path, complaint: issue.message }];
}

const TYPE_NAMES: Record<string, string> = {
  array: "a list",
  boolean: "true or false",
  int: "a whole number",
  object: "an object",
  record: "an object",
};

/** Words a problem as the end of a sentence that starts with the field. Never echoes a value. */
function explain(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.input === undefined) return "is required";
  switch (issue.code) {
    case "invalid_type":
      return `must be ${TYPE_NAMES[issue.expected] ?? `a ${issue.expected}`}`;
    case "too_big":
      return bound(issue.origin, issue.inclusive === false ? "under" : "at most", issue.maximum);
    case "too_small":
      return bound(issue.origin, issue.inclusive === false ? "over" : "at least", issue.minimum);
    case "invalid_value":
      return `must be ${issue.values.length > 1 ? "one of " : ""}${issue.values.join(", ")}`;
    case "invalid_union":
      return Array.isArray(issue.options)
        ? `must be one of ${issue.options.join(", ")}`
        : "has none of the allowed forms";
    case "unrecognized_keys": {
      const known = issue.inst instanceof z.ZodObject ? Object.keys(issue.inst.shape) : [];
      return `has no field ${issue.keys.map((key) => JSON.stringify(key)).join(", ")}` +
        ` (it takes ${known.join(", ") || "none"})`;
    }
  }
}

function bound(origin: string, relation: string, limit: number | bigint): string {
  const unit = ({ string: "character", array: "item" } as Record<string, string>)[origin];
  if (!unit) return `must be ${relation} ${limit}`;
  return `must have ${relation} ${limit} ${unit}${limit === 1 ? "" : "s"}`;
}
