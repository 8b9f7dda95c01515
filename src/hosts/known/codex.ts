import * as z from "zod";
import readme from "../../../exports/codex/README.md" with { type: "text" };
import readmeZh from "../../../exports/codex/README.zh.md" with { type: "text" };
import { PROGRAM_NAME } from "../../base/program.ts";
import { formatJson } from "../../base/storage/json.ts";
import { shellQuote } from "../../base/text/strings.ts";
import { differingFiles } from "../package/files.ts";
import { NETWORK_VARIABLES, OWN_VARIABLES } from "../package/launch.ts";
import { ABOUT, PLUGIN_ID, SERVE_ARGS, SERVER_KEY } from "../package/manifest.ts";
import { codexDelegation } from "../package/workflow.ts";
import { check, type Host } from "./host.ts";

// By itself Codex gives a server one second before the first prompt, too little on a busy machine.
const WAIT_FOR_SERVERS = ["-c", "mcp_optional_startup_grace_ms=30000"];

const marketplaceList = z.object({
  marketplaces: z.array(z.object({ name: z.string(), root: z.string() })),
});
const pluginList = z.object({
  installed: z.array(z.object({ pluginId: z.string(), enabled: z.boolean() })),
});
const serverList = z.array(z.object({
  name: z.string(),
  transport: z.object({ cwd: z.string().nullish() }),
}));

export const codex: Host = {
  name: "codex",
  title: "Codex",
  collaboration: { subagentTools: ["spawn_agent"], workflowTools: [] },
  stepsToAddServer(name, url) {
    return [`codex mcp add ${name} --url ${shellQuote(url)}`, `codex mcp login ${name}`];
  },

  files: (entry) => ({
    ".codex-plugin/plugin.json": formatJson({
      ...ABOUT,
      skills: "./skills/",
      mcpServers: {
        [SERVER_KEY]: {
          command: `./${entry}`,
          args: SERVE_ARGS,
          cwd: ".",
          env_vars: [...OWN_VARIABLES, ...NETWORK_VARIABLES],
          startup_timeout_sec: 30,
          tool_timeout_sec: 300,
        },
      },
    }),
    ".agents/plugins/marketplace.json": formatJson({
      name: PROGRAM_NAME,
      plugins: [{ name: PROGRAM_NAME, source: { source: "local", path: "./" } }],
    }),
    "workflows/delegation.md": codexDelegation(),
    "README.md": readme,
    "README.zh.md": readmeZh,
  }),

  async inspect(cli) {
    const { marketplaces } = await cli.json(
      ["plugin", "marketplace", "list", "--json"],
      marketplaceList,
    );
    const { installed } = await cli.json(["plugin", "list", "--json"], pluginList);
    const plugin = installed.find(({ pluginId }) => pluginId === PLUGIN_ID);
    return {
      source: marketplaces.find(({ name }) => name === PROGRAM_NAME)?.root,
      installed: plugin !== undefined,
      disabled: plugin?.enabled === false,
    };
  },

  steps: (directory) => [
    {
      add: ["plugin", "marketplace", "add", directory],
      remove: ["plugin", "marketplace", "remove", PROGRAM_NAME],
    },
    { add: ["plugin", "add", PLUGIN_ID], remove: ["plugin", "remove", PLUGIN_ID] },
  ],

  // Codex runs from a copy of its own, and adding the plugin again renews that copy.
  refresh: () => [["plugin", "add", PLUGIN_ID]],

  async check(cli, _target, _directory, files) {
    const servers = await cli.json(["mcp", "list", "--json"], serverList);
    const copy = servers.find(({ name }) => name === SERVER_KEY)?.transport.cwd;
    const prompt = await cli.text([...WAIT_FOR_SERVERS, "debug", "prompt-input"]);
    return [
      check(
        "its cached copy is current",
        typeof copy === "string" && differingFiles(copy, files).length === 0,
        `Codex holds other files. Run \`${PROGRAM_NAME} update codex\`.`,
      ),
      check(
        "it loads the Skill",
        prompt.includes(`${PROGRAM_NAME}:${PROGRAM_NAME}`),
        "`codex debug prompt-input` does not list the Skill.",
      ),
      check(
        "it starts the server",
        prompt.includes(`mcp__${SERVER_KEY}`),
        "`codex debug prompt-input` does not list the server. Run the package's `bin/` program " +
          "with `doctor` to see why.",
      ),
    ];
  },
};
