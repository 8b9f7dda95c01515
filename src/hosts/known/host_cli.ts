import type * as z from "zod";
import { UserError } from "../../base/errors.ts";
import { spawn } from "../../base/spawn.ts";
import { clip, shellQuote } from "../../base/text/strings.ts";
import type { Context } from "../../settings/context.ts";

const TIMEOUT_SECONDS = 120;
const LONGEST_COMPLAINT = 600;

/** The host's CLI is not on PATH. */
export class MissingHost extends UserError {}

/** Runs one host's command line, without a shell. */
export class HostCli {
  constructor(readonly name: string, readonly context: Context, readonly cwd?: string) {}

  /** The command as a user would type it. */
  show(args: string[]): string {
    return [this.name, ...args].map(shellQuote).join(" ");
  }

  /** A host that is there but broken counts, so that its own complaint reaches the user. */
  async isPresent(): Promise<boolean> {
    return await this.text(["--version"]).then(
      () => true,
      (error) => !(error instanceof MissingHost),
    );
  }

  /** The output of a command that must succeed. */
  async text(args: string[], input = ""): Promise<string> {
    this.context.progress(`Running ${this.show(args)}`);
    const signal = AbortSignal.timeout(TIMEOUT_SECONDS * 1000);
    const child = this.#spawn(args, signal);
    // A command that reads no input may have exited already.
    const fed = new Blob([input]).stream().pipeTo(child.stdin).catch(() => {});
    const [{ success, code, stdout, stderr }] = await Promise.all([child.output(), fed]);
    if (success) return plainText(stdout);
    const outcome = signal.aborted ? `took over ${TIMEOUT_SECONDS} s` : `exited with ${code}`;
    const complaint = `${plainText(stderr)}\n${plainText(stdout)}`.trim() || "(no output)";
    throw new UserError(`\`${this.show(args)}\` ${outcome}: ${clip(complaint, LONGEST_COMPLAINT)}`);
  }

  /** The output of a command that prints JSON of a known shape. */
  async json<Schema extends z.ZodType>(args: string[], schema: Schema): Promise<z.output<Schema>> {
    const output = await this.text(args);
    try {
      return schema.parse(JSON.parse(output));
    } catch {
      throw new UserError(
        `\`${this.show(args)}\` printed a list of an unknown form. Update ${this.name} and this ` +
          "program, or use `export` and follow the package's README.",
      );
    }
  }

  #spawn(args: string[], signal: AbortSignal): Deno.ChildProcess {
    const streams = { stdin: "piped", stdout: "piped", stderr: "piped" } as const;
    try {
      return spawn(this.name, { args, cwd: this.cwd, signal, ...streams });
    } catch (error) {
      if (error instanceof Deno.errors.NotFound) {
        throw new MissingHost(`\`${this.name}\` is not on PATH. Install it first, then try again.`);
      }
      throw error;
    }
  }
}

function plainText(bytes: Uint8Array): string {
  const { stripVTControlCharacters } = process.getBuiltinModule("node:util");
  return stripVTControlCharacters(new TextDecoder().decode(bytes));
}
