import { join } from "node:path";
import { hashJson } from "../../src/base/hash.ts";
import { exists } from "../../src/base/storage/files.ts";
import { succeed } from "../support/commands.ts";

const FROM_NPM = [
  "@anthropic-ai/claude-code@2.1.358",
  "@openai/codex@0.177.3",
  "@mariozechner/pi-coding-agent@0.73.1",
  "@modelcontextprotocol/inspector@2.12.0",
  // DSH needs both, and only pnpm resolves it in reasonable time.
  "node@24.21.0",
  "pnpm@12.30.1",
];
const DSH = "@deepseek-ai/dsh@0.1.0-rc.8";

// With later releases of these, this DSH dies at boot.
const DSH_PINS = {
  "@deepseek-ai/cordis": "4.0.1",
  "@deepseek-ai/cordis-plugin-hmr": "1.0.16",
  "@deepseek-ai/cordis-plugin-include": "1.0.6",
  "@deepseek-ai/cordis-plugin-loader": "1.0.2",
  "@deepseek-ai/cordis-plugin-timer": "1.1.3",
  "@deepseek-ai/schemastery": "3.18.1",
};

/** Installs the hosts into the user's cache folder, once, and gives a PATH that finds them. */
export async function installHostClis() {
  const cache = Deno.env.get("XDG_CACHE_HOME") ?? join(Deno.env.get("HOME"), ".cache");
  const root = join(
    cache,
    "bookmark-research-hosts",
    hashJson([FROM_NPM, DSH, DSH_PINS]).slice(0, 12),
  );
  const dsh = join(root, "dsh");
  const bins = [root, dsh].map((folder) => join(folder, "node_modules/.bin"));
  const PATH = [...bins, "/usr/bin", "/bin"].join(":");
  const done = join(root, "installed");
  if (exists(done)) return PATH;

  Deno.mkdirSync(dsh, { recursive: true });
  for (const folder of [root, dsh]) Deno.writeTextFileSync(join(folder, "package.json"), "{}");
  Deno.writeTextFileSync(join(dsh, "pnpm-workspace.yaml"), JSON.stringify({ overrides: DSH_PINS }));
  await succeed(["npm", "install", "--no-audit", "--no-fund", ...FROM_NPM], { cwd: root });
  await succeed(["pnpm", "add", "--ignore-scripts", DSH], { cwd: dsh, env: { PATH } });
  Deno.writeTextFileSync(done, "");
  return PATH;
}
