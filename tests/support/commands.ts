import assert from "node:assert/strict";

/** Runs a program to its end. `input` goes to standard input. */
export function execute([command, ...args], { input = "", ...options } = {}) {
  const streams = { stdin: "piped", stdout: "piped", stderr: "piped" };
  return runToEnd(new Deno.Command(command, { args, ...streams, ...options }).spawn(), input);
}

/** Feeds a started process its input, and gives its exit code and what it printed. */
export async function runToEnd(child, input) {
  // A program that refuses its arguments exits without reading.
  const fed = new Blob([input]).stream().pipeTo(child.stdin).catch(() => {});
  const [{ code, stdout, stderr }] = await Promise.all([child.output(), fed]);
  const decoder = new TextDecoder();
  return { code, stdout: decoder.decode(stdout), stderr: decoder.decode(stderr) };
}

/** The standard output of a program that must succeed. */
export async function succeed(words, options) {
  const { code, stdout, stderr } = await execute(words, options);
  assert.equal(code, 0, `${words.join(" ")} failed: ${stdout}${stderr}`);
  return stdout;
}

/** The names of the tools that an MCP server lists, asked over its standard streams. */
export async function servedTools(words, options) {
  const clientInfo = { name: "tests", version: "1" };
  const input = [
    {
      id: 1,
      method: "initialize",
      params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo },
    },
    { method: "notifications/initialized" },
    { id: 2, method: "tools/list" },
  ].map((message) => `${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`).join("");
  const { code, stdout, stderr } = await execute(words, { ...options, input });
  assert.deepEqual({ code, stderr }, { code: 0, stderr: "" });
  const replies = stdout.trim().split("\n").map((line) => JSON.parse(line));
  return replies.find(({ id }) => id === 2).result.tools.map(({ name }) => name);
}
