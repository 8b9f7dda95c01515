import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { createContext } from "../../src/settings/context.ts";
import { runToEnd } from "./commands.ts";
import { program } from "./program.ts";

/**
 * A scratch home folder in which the real program runs, with nothing of the tester's environment.
 *
 * @example
 * await using box = new Sandbox();
 * const { sources } = await box.json(["status"]);
 */
export class Sandbox {
  root = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "bookmark-research-" }));
  data = this.path("data");
  env;
  #cleanups = new AsyncDisposableStack();

  constructor(env = {}) {
    this.env = {
      HOME: this.path("home"),
      BOOKMARK_RESEARCH_DATA_DIR: this.data,
      ...program.env,
      ...env,
    };
    Deno.mkdirSync(this.env.HOME, { recursive: true });
  }

  path(...parts) {
    return join(this.root, ...parts);
  }

  /** Writes text, bytes or (for any other value) JSON, and gives the absolute path. */
  write(name, content) {
    const path = this.path(name);
    Deno.mkdirSync(dirname(path), { recursive: true });
    if (content instanceof Uint8Array) Deno.writeFileSync(path, content);
    else Deno.writeTextFileSync(path, asText(content));
    return path;
  }

  /** Starts the CLI with piped streams. */
  spawn(args, options = {}) {
    return new Deno.Command(program.command, {
      args: [...program.args, ...args],
      cwd: this.root,
      clearEnv: true,
      stdin: "piped",
      stdout: "piped",
      stderr: "piped",
      ...options,
      env: { ...this.env, ...options.env },
    }).spawn();
  }

  /** Runs the CLI to its end. `input` goes to standard input, as JSON unless it is a string. */
  run(args, { input = "", env = {} } = {}) {
    return runToEnd(this.spawn(args, { env }), asText(input));
  }

  /** The result of a command that must succeed. */
  async json(args, options) {
    const { code, stdout, stderr } = await this.run(args, options);
    assert.equal(code, 0, `${args.join(" ")} failed: ${stdout}${stderr}`);
    return JSON.parse(stdout);
  }

  /** The message of a command that must fail cleanly. */
  async error(args, options) {
    const { code, stdout, stderr } = await this.run(args, options);
    assert.notEqual(code, 0, `${args.join(" ")} succeeded: ${stdout}`);
    assert.equal(stderr, "");
    return JSON.parse(stdout).error;
  }

  /** What a person sees: runs the CLI on a pseudo-terminal, without colour unless `env` asks. */
  async terminal(args, { env = {} } = {}) {
    const { runInTerminal } = await import("./terminal.ts");
    const words = [program.command, ...program.args, ...args];
    return await runInTerminal(words, this.root, { NO_COLOR: "1", ...this.env, ...env });
  }

  /** The official MCP client, connected to a new server process. */
  async mcp(...serveFlags) {
    const { connect } = await import("./mcp.ts");
    return this.#cleanups.use(await connect(this, serveFlags));
  }

  /** A context for calling tools in this process, where a test needs many calls or a fake clock. */
  context(overrides = {}) {
    const context = createContext((name) => this.env[name] || undefined);
    this.#cleanups.use(context.resources);
    return { ...context, ...overrides };
  }

  async [Symbol.asyncDispose]() {
    await this.#cleanups.disposeAsync();
    Deno.removeSync(this.root, { recursive: true });
  }
}

function asText(content) {
  return typeof content === "string" ? content : JSON.stringify(content);
}
