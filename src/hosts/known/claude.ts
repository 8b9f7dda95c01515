import * as z from "zod";
import readme from "../../../exports/claude/README.md" with { type: "text" };
import readmeZh from "../../../exports/claude/README.zh.md" with { type: "text" };
import { messageOf } from "../../base/errors.ts";
import { PROGRAM_NAME } from "../../base/program.ts";
import { formatJson } from "../../base/storage/json.ts";
import { shellQuote } from "../../base/text/strings.ts";
import { ABOUT, PLUGIN_ID, SERVE_ARGS, SERVER_KEY } from "../package/manifest.ts";
import { claudeWorkflow } from "../package/workflow.ts";
import { check, type Host } from "./host.ts";

const marketplaceList = z.array(z.object({ name: z.string(), path: z.string().optional() }));
const pluginList = z.array(z.object({
  id: z.string(),
  scope: z.string(),
  enabled: z.boolean(),
  projectPath: z.string().optional(),
}));

export const claude: Host = {
  name: "claude",
  aliases: ["claude_code"],
  title: "Claude Code",
  scopes: ["user", "project", "local"],
  collaboration: {
    subagentTools: ["Agent", "Task", "subagent"],
    workflowTools: ["Workflow", "workflow"],
    workflowCommand: "/bookmark-research:batch",
    deepResearchCommand: "/deep-research",
  },
  stepsToAddServer: (name, url) => [
    `claude mcp add --transport http ${name} ${shellQuote(url)}`,
    `In Claude Code, run /mcp and log in to ${name}.`,
  ],

  files: (entry) => ({
    ".claude-plugin/plugin.json": formatJson({ ...ABOUT, author: { name: PROGRAM_NAME } }),
    ".claude-plugin/marketplace.json": formatJson({
      name: PROGRAM_NAME,
      description: ABOUT.description,
      owner: { name: PROGRAM_NAME },
      plugins: [{ name: PROGRAM_NAME, source: "./" }],
    }),
    ".mcp.json": formatJson({
      mcpServers: {
        [SERVER_KEY]: { command: `\${CLAUDE_PLUGIN_ROOT}/${entry}`, args: SERVE_ARGS },
      },
    }),
    "workflows/batch.js": claudeWorkflow(),
    "README.md": readme,
    "README.zh.md": readmeZh,
  }),

  async inspect(cli, { scope, project }) {
    const marketplaces = await cli.json(
      ["plugin", "marketplace", "list", "--json"],
      marketplaceList,
    );
    const marketplace = marketplaces.find(({ name }) => name === PROGRAM_NAME);
    const plugin = (await cli.json(["plugin", "list", "--json"], pluginList))
      .find((one) => one.id === PLUGIN_ID && one.scope === scope && one.projectPath === project);
    return {
      source: marketplace && (marketplace.path ?? "a remote marketplace"),
      installed: plugin !== undefined,
      disabled: plugin?.enabled === false,
    };
  },

  steps: (directory, { scope = "user" }) => [
    {
      add: ["plugin", "marketplace", "add", directory, "--scope", scope],
      remove: ["plugin", "marketplace", "remove", PROGRAM_NAME, "--scope", scope],
    },
    {
      add: ["plugin", "install", PLUGIN_ID, "--scope", scope],
      remove: ["plugin", "uninstall", PLUGIN_ID, "--scope", scope],
    },
  ],

  refresh: ({ scope = "user" }) => [
    ["plugin", "marketplace", "update", PROGRAM_NAME],
    ["plugin", "update", PLUGIN_ID, "--scope", scope],
  ],

  // Only the manifests are checked. Claude Code starts the server only for a prompt, and that would
  // call a model.
  async check(cli, _target, directory) {
    const problem = await cli.text(["plugin", "validate", "--strict", directory])
      .then(() => "", messageOf);
    return [check("its manifests are valid", problem === "", problem)];
  },
};
