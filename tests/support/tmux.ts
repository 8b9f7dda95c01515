import { shellQuote } from "../../src/base/text/strings.ts";
import { execute, succeed } from "./commands.ts";
import { program } from "./program.ts";
import { until } from "./until.ts";

/** Puts the program on a sandbox's PATH under both its names, and gives that PATH. */
export function installOnPath(box) {
  const words = [program.command, ...program.args].map(shellQuote).join(" ");
  for (const name of ["bookmark-research", "bmr"]) {
    Deno.chmodSync(box.write(`bin/${name}`, `#!/bin/sh\nexec ${words} "$@"\n`), 0o755);
  }
  return `${box.path("bin")}:${Deno.env.get("PATH")}`;
}

/** A real terminal, on a tmux server of its own, in which a shell runs inside a sandbox. */
export class Tmux {
  #socket;

  constructor(box) {
    this.#socket = box.path(`tmux-${crypto.randomUUID().slice(0, 4)}`);
  }

  static async start(box, shell = ["sh"], { columns = 80, rows = 24 } = {}) {
    const tmux = new Tmux(box);
    const env = { ...box.env, PATH: installOnPath(box), LANG: "C.UTF-8", PS1: "$ " };
    const size = ["-x", String(columns), "-y", String(rows)];
    await succeed(
      ["tmux", "-S", tmux.#socket, "-u", "-f", "/dev/null", "new", "-d", ...size, "env", ...shell],
      { cwd: box.root, env, clearEnv: true },
    );
    return tmux;
  }

  run(...words) {
    return succeed(["tmux", "-S", this.#socket, "-u", ...words]);
  }

  /** Types text, and then presses keys such as `Enter` or `C-u`. */
  async type(text, ...keys) {
    if (text) await this.run("send-keys", "-l", "--", text);
    if (keys.length > 0) await this.run("send-keys", ...keys);
  }

  /** Waits until the screen matches, and gives it. Lines that the terminal wrapped are joined. */
  shows(pattern) {
    let screen = "";
    return until(async () => {
      screen = (await this.run("capture-pane", "-p", "-J")).replace(/ +$/gm, "");
      return pattern.test(screen) && screen;
    }, () => `${pattern} on this screen:\n${screen}`);
  }

  async [Symbol.asyncDispose]() {
    await execute(["tmux", "-S", this.#socket, "kill-server"]);
  }
}
