/** A failure that the user can mend. Its message says what was wrong, where, and what to do. */
export class UserError extends Error {
  override name = "UserError";
}

/** A command line that does not parse. The CLI exits with 2. */
export class UsageError extends UserError {
  override name = "UsageError";
}

/** The user pressed Ctrl-C at a question. The CLI exits with 130. */
export class Interruption extends Error {
  override name = "Interruption";
}

export const HOW_TO_READ_SAFARI = "Give your terminal or agent Full Disk Access " +
  "(System Settings, Privacy & Security), or export the bookmarks from Safari's File menu " +
  "and sync that file.";

const SYSTEM_ADVICE: [symptom: RegExp, advice: string][] = [
  [/no space left|disk is full|quota exceeded/i, "Free some disk space and try again."],
  [/read-?only (file system|database)/i, "Make the folder writable and try again."],
  [
    /disk I\/O error|unable to open database/,
    "Free some disk space, or make the data folder writable, and try again.",
  ],
  [/(not permitted|permission denied).*\/Library\/Safari\b/i, HOW_TO_READ_SAFARI],
  [
    /permission denied|access is denied|operation not permitted/i,
    "Check who may read and write that path.",
  ],
];

/** What to show for any thrown value: never a stack trace, and a cure where the cause is known. */
export function messageOf(error: unknown): string {
  // A clean-up that fails too hides the failure that came first.
  if (error instanceof SuppressedError) return messageOf(error.suppressed);
  if (error instanceof UserError) return error.message;
  const message = error instanceof Error ? error.message : String(error);
  const advice = SYSTEM_ADVICE.find(([symptom]) => symptom.test(message))?.[1];
  return advice ? `${message}. ${advice}` : message;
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
  );
}
