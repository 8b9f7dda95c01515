import { Message, type MessagePart, partsOf, type Sentence } from "./message.ts";

export type ProblemCode =
  | "refused"
  | "usage"
  | "invalid_arguments"
  | "not_found"
  | "newer_format"
  | "disk_full"
  | "not_writable"
  | "permission_denied"
  | "unexpected";

/** What went wrong, as plain data that can be stored or sent to another thread. */
export interface Problem {
  code: ProblemCode;
  /** The ID, path or argument at fault, where there is one. */
  subject?: string;
  /** What was wrong and the next step, for a front to word. */
  parts: MessagePart[];
}

/** A failure that the user can mend. Its message says what was wrong, where, and what to do. */
export class UserError extends Error {
  override name = "UserError";
  readonly code: ProblemCode;
  readonly subject?: string;
  /** The message in parts. `message` has it as an agent reads it. */
  readonly sentence: Message;

  constructor(sentence: Sentence, about: Partial<Omit<Problem, "parts">> & ErrorOptions = {}) {
    super(String(sentence), about);
    this.code = about.code ?? "refused";
    this.subject = about.subject;
    this.sentence = new Message(partsOf(sentence));
  }

  static from({ parts, ...about }: Problem): UserError {
    return new UserError(new Message(parts), about);
  }

  /** The same refusal, with more said after it. */
  followedBy(more: Sentence): UserError {
    return new UserError(Message.join([this.sentence, more], " "), this);
  }
}

/** A command line that does not parse. The CLI exits with 2. */
export class UsageError extends UserError {
  override name = "UsageError";
  override readonly code = "usage";
}

export function notFound(subject: string, sentence: Sentence): UserError {
  return new UserError(sentence, { code: "not_found", subject });
}

/** The user pressed Ctrl-C at a question. The CLI exits with 130. */
export class Interruption extends Error {
  override name = "Interruption";
}

export const HOW_TO_GET_ACCESS = "On macOS, give your terminal or agent Full Disk Access " +
  "(System Settings, Privacy & Security). Or export the bookmarks from the browser, " +
  "and sync that file.";

const SYSTEM_ADVICE: [symptom: RegExp, code: ProblemCode, advice: string][] = [
  [
    /no space left|disk is full|quota exceeded/i,
    "disk_full",
    "Free some disk space and try again.",
  ],
  [/read-?only (file system|database)/i, "not_writable", "Make the folder writable and try again."],
  [
    /disk I\/O error|unable to open database/,
    "not_writable",
    "Free some disk space, or make the data folder writable, and try again.",
  ],
  [
    /(not permitted|permission denied).*\/Library\/(Safari|Application Support)\b/i,
    "permission_denied",
    HOW_TO_GET_ACCESS,
  ],
  [
    /permission denied|access is denied|operation not permitted/i,
    "permission_denied",
    "Check who may read and write that path.",
  ],
];

/** Describes any thrown value without a stack trace, and adds the cure where the cause is known. */
export function problemOf(error: unknown): Problem {
  // A clean-up that fails too hides the failure that came first.
  if (error instanceof SuppressedError) return problemOf(error.suppressed);
  if (error instanceof UserError) {
    return { code: error.code, subject: error.subject, parts: error.sentence.parts };
  }
  const text = error instanceof Error ? error.message : String(error);
  const [, code = "unexpected", advice] = SYSTEM_ADVICE.find(([sign]) => sign.test(text)) ?? [];
  return { code, parts: [advice ? `${text}. ${advice}` : text] };
}

export function sentenceOf(error: unknown): Message {
  return new Message(problemOf(error).parts);
}

export function messageOf(error: unknown): string {
  return String(sentenceOf(error));
}

/** A failure as every JSON answer gives it. */
export function errorFields(error: unknown): { error: string } & Omit<Problem, "parts"> {
  const { parts, ...about } = problemOf(error);
  return { error: String(new Message(parts)), ...about };
}

/** The result of `work`, or the refusal that it throws. Any other failure is thrown on. */
export function orRefusal<Result>(work: () => Result): Result | UserError {
  try {
    return work();
  } catch (error) {
    if (error instanceof UserError) return error;
    throw error;
  }
}

/** Whether a file operation failed because nothing is at the path. */
export function isMissing(error: unknown): boolean {
  return error instanceof Deno.errors.NotFound || error instanceof Deno.errors.NotADirectory;
}

/** Refuses a store that a later release wrote, before anything in it is touched. */
export function assertKnownFormat(path: string, found: unknown, supported: number): void {
  if (typeof found !== "number" || found <= supported) return;
  throw new UserError(
    `${path} has format version ${found}, and this release reads up to ${supported}. ` +
      "It was left untouched; update bookmark-research to open it.",
    { code: "newer_format", subject: path },
  );
}
