import { unlessMissing } from "../../src/base/storage/files.ts";
import { OPENER } from "../../src/cli/command/permissions.ts";
import { Sandbox } from "../support/sandbox.ts";

/** A sandbox whose browser is a stand-in on PATH, which writes down what it was given. */
export class Desktop extends Sandbox {
  constructor(exitCode = 0) {
    super();
    this.env.PATH = `${this.path("bin")}:${Deno.env.get("PATH")}`;
    const script = `#!/bin/sh\nprintf '%s\\n' "$@" >> '${this.path("opened")}'\nexit ${exitCode}\n`;
    Deno.chmodSync(this.write(`bin/${OPENER[0]}`, script), 0o755);
  }

  /** Every argument that the opener has had. */
  get opened() {
    return unlessMissing(() => Deno.readTextFileSync(this.path("opened")))?.trim().split("\n") ??
      [];
  }

  /** Syncs bookmarks with the fields of a JSON Lines export, as the source `links`. */
  async add(bookmarks) {
    const lines = bookmarks.map(({ url, ...rest }) => JSON.stringify({ url, title: "", ...rest }));
    await this.json(["sync", this.write("links.jsonl", lines.join("\n"))]);
  }
}

/** Bookmarks "Otter 1" and so on, each added a day after the one before. */
export function otters(count) {
  return Array.from({ length: count }, (_empty, at) => ({
    url: `https://h.test/${at + 1}`,
    title: `Otter ${at + 1}`,
    added_at: new Date(Date.UTC(2020, 0, at + 1)).toISOString(),
  }));
}
