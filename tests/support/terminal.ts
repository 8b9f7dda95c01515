import { shellQuote } from "../../src/base/text/strings.ts";

/** The command that runs `words` on a pseudo-terminal, through the system's `script`. */
export function terminalCommand(
  words: string[],
  cwd: string | undefined,
  env: Record<string, string>,
  stdin: "null" | "piped" = "null",
) {
  const line = `stty cols 100 rows 40; exec ${words.map(shellQuote).join(" ")}`;
  return new Deno.Command("script", {
    args: Deno.build.os === "darwin"
      ? ["-q", "/dev/null", "sh", "-c", line]
      : ["-qefc", line, "/dev/null"],
    cwd,
    clearEnv: true,
    env: { PATH: Deno.env.get("PATH")!, TERM: "xterm-256color", ...env },
    stdin,
    stdout: "piped",
  });
}

export async function runInTerminal(words: string[], cwd: string, env: Record<string, string>) {
  const { code, stdout } = await terminalCommand(words, cwd, env).output();
  const screen = new TextDecoder().decode(stdout).replaceAll("\r\n", "\n");
  // A progress line is rubbed out by what follows it.
  return { code, text: screen.split("\n").map((line) => line.split("\r\x1b[K").at(-1)).join("\n") };
}
