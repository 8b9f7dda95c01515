import { UserError } from "../../base/errors.ts";
import { spawn } from "../../base/spawn.ts";
import { clip } from "../../base/text/strings.ts";
import { OPENER } from "../command/permissions.ts";
import { webAddress } from "../terminal/style.ts";

/** An opener that had to start the browser stays until the browser is closed. */
const PATIENCE_MS = 1500;

/** Opens a web page in the person's browser. Any other URL could start a program, and is refused. */
export async function openInBrowser(url: string): Promise<void> {
  const address = webAddress(url);
  if (!address) {
    throw new UserError(`Only http and https links are opened, and this is ${clip(url, 200)}`);
  }
  const [name, ...args] = OPENER;
  const failure = (reason: string): UserError =>
    new UserError(`No browser was opened, since \`${name}\` ${reason}. The link is ${address}`);
  let opener: Deno.ChildProcess;
  try {
    // Detached, so that closing the terminal does not close the browser.
    const streams = { stdin: "null", stdout: "null", stderr: "null" } as const;
    opener = spawn(name, { args: [...args, address], detached: true, ...streams });
  } catch (error) {
    if (error instanceof Deno.errors.NotFound) throw failure("is not on PATH");
    if (error instanceof Deno.errors.NotCapable) throw failure("may not be run from here");
    throw error;
  }
  const stillRunning = new Promise<undefined>((end) =>
    setTimeout(() => end(undefined), PATIENCE_MS)
  );
  const status = await Promise.race([opener.status, stillRunning]);
  opener.unref();
  if (status?.success === false) throw failure(`exited with ${status.code}`);
}
