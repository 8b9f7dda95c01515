import { runToEnd } from "../../support/commands.ts";
import { LAMPS, provideCodex } from "./inputs.ts";

/** The commands, and the flags, that no tool stands behind. */
export async function visitCommandsWithoutTools({ box, run, note }) {
  await run("a tool", "call", "get_settings");
  await run("unknown", "call", "no_such_tool");
  await run("all", "tools");
  await run("one", "tools", "search_bookmarks");
  await run("unknown flag", "status", "--no-such-flag");
  await run("to a file", "map", "canvas --output map.svg");
  await run("as JSON", "map", "canvas --json");
  const batch = {
    target: "lamps",
    provider: "host",
    query: "lamps",
    results: [{ url: LAMPS, title: "Lamps" }],
  };
  await run("hits", "merge-results", "-", { batches: [batch] });
  await run("unattended", "setup", "--non-interactive --skip-checks");
  await run("one key", "config unset", "search.providers");
  await run("pruned", "history", "lamps --keep 1");
  await run("purged", "remove", "lamps --purge");

  provideCodex(box);
  await run("a dry run", "install", "codex --dry-run");
  await run("no such host here", "install", "pi");
  for (const action of ["install", "update", "verify", "uninstall"]) {
    await run("Codex", action, "codex");
  }
  await run("a package", "export", "--format claude --output package");
  for (const client of ["cursor", "vscode"]) await run(client, "mcp-config", client);

  await visitServe(box, note);
  await visitWatch(box, note);
  await run("sound", "doctor");
  box.write("data/index.sqlite3", "This is no database.".repeat(300));
  await run("a damaged index", "doctor");
  await run("repaired", "doctor", "--repair");
}

async function visitServe(box, note) {
  const clientInfo = { name: "tests", version: "1" };
  const params = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo };
  const input = `${JSON.stringify({ jsonrpc: "2.0", id: 1, method: "initialize", params })}\n`;
  const { code, stdout } = await box.run(["serve", "--offline"], { input });
  note("command serve: the handshake", `exit ${code}`, JSON.parse(stdout));
}

async function visitWatch(box, note) {
  await box.json(["sync", box.write("links.txt", LAMPS), "--mode", "live"]);
  box.write("links.txt", `${LAMPS}\nhttps://oil.example/`);
  const watcher = box.spawn(["watch", "--debounce", "0.05", "--interval", "0.1"]);
  const reader = watcher.stdout.getReader();
  const { value: changes } = await reader.read();
  reader.releaseLock();
  watcher.kill("SIGINT");
  const { code } = await runToEnd(watcher, "");
  const [first] = new TextDecoder().decode(changes).split(/\n(?=\{)/);
  note("command watch: a change", `exit ${code}`, JSON.parse(first));
}
