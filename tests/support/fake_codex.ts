// Stands in for the `codex` CLI in quick tests; `deno task test:hosts` runs the real one.
// Its whole configuration is $HOME/codex.json, and it fails any command that holds $REFUSE.
import { existsSync } from "node:fs";

const path = `${Deno.env.get("HOME")}/codex.json`;
const state = JSON.parse(Deno.readTextFileSync(path));
const line = Deno.args.join(" ");
const last = Deno.args.at(-1);

const COMMANDS = {
  "--version": () => "codex 0",
  "plugin marketplace list": () => ({
    marketplaces: Object.entries(state.marketplaces).map(([name, root]) => ({ name, root })),
  }),
  "plugin marketplace add": () => void (state.marketplaces["bookmark-research"] = last),
  "plugin marketplace remove": () => void delete state.marketplaces[last],
  "plugin list": () => ({
    installed: Object.entries(state.plugins).map(([pluginId, enabled]) => ({ pluginId, enabled })),
  }),
  "plugin add": () => void (state.plugins[last] = true),
  "plugin remove": () => void delete state.plugins[last],
  "mcp list":
    () => [{ name: "bookmark", transport: { cwd: state.marketplaces["bookmark-research"] } }],
  "debug prompt-input": () => "mcp__bookmark bookmark-research:bookmark-research",
};

if (line.includes(Deno.env.get("REFUSE") ?? "\0")) {
  console.error("\x1b[31mError:\x1b[0m refused by policy");
  Deno.exit(1);
}
// Like the real one, it lists nothing while a marketplace that it was given has lost its folder.
const ours = state.marketplaces["bookmark-research"];
if (line.includes(" list") && ours?.includes("installations") && !existsSync(ours)) {
  console.error("Error: failed to load marketplace(s)");
  Deno.exit(1);
}
const [, command] = Object.entries(COMMANDS).find(([words]) => line.includes(words));
console.log(Deno.env.get("GARBLE") ?? JSON.stringify(command() ?? "done"));
Deno.writeTextFileSync(path, JSON.stringify(state));
