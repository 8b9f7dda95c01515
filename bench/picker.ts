import { FRAME_END } from "../src/cli/opening/frame.ts";
import { terminalCommand } from "../tests/support/terminal.ts";
import { milliseconds, PROGRAM } from "./measure.ts";

const CLEAR_WORDS = "\x15";

/** The real picker on a pseudo-terminal. */
export interface Picker extends AsyncDisposable {
  /** Types the words afresh, and gives the time from each key until the screen is drawn again. */
  type(words: string): Promise<number[]>;
}

export async function startPicker(env: Record<string, string>): Promise<Picker> {
  const environment = { ...Deno.env.toObject(), TERM: "xterm-256color", ...env };
  const child = terminalCommand([...PROGRAM, "find"], undefined, environment, "piped").spawn();
  const keys = child.stdin.getWriter();
  const screen = child.stdout.pipeThrough(new TextDecoderStream()).getReader();

  async function nextFrame(): Promise<void> {
    for (let drawn = ""; !drawn.includes(FRAME_END);) {
      const { value, done } = await screen.read();
      if (done) throw new Error(`The picker ended: ${drawn}`);
      drawn += value;
    }
  }

  async function press(key: string): Promise<void> {
    await keys.write(new TextEncoder().encode(key));
    await nextFrame();
  }

  await nextFrame();
  return {
    async type(words) {
      await press(CLEAR_WORDS);
      const times: number[] = [];
      for (const key of words) times.push(await milliseconds(() => press(key)));
      return times;
    },
    async [Symbol.asyncDispose]() {
      await keys.write(new TextEncoder().encode("\x03"));
      await child.status;
      await Promise.all([keys.close(), screen.cancel()]);
    },
  };
}
