import readme from "../../../exports/agent-plugin/README.md" with { type: "text" };
import readmeZh from "../../../exports/agent-plugin/README.zh.md" with { type: "text" };
import { formatJson } from "../../base/storage/json.ts";
import { ABOUT, SERVE_ARGS, SERVER_KEY } from "../package/manifest.ts";
import type { PackageFormat } from "./host.ts";

const SCHEMAS = "https://agent-plugins.org/schemas/1.0.0";

/** Agent Plugins 1.0.0. It cannot forward variables, so keys come from the credential file. */
export const agentPlugin: PackageFormat = {
  name: "agent-plugin",
  files: (entry) => ({
    "plugin.json": formatJson({ $schema: `${SCHEMAS}/plugin.schema.json`, ...ABOUT }),
    "mcp.json": formatJson({
      $schema: `${SCHEMAS}/mcp.schema.json`,
      mcpServers: { [SERVER_KEY]: { type: "stdio", command: `./${entry}`, args: SERVE_ARGS } },
    }),
    "README.md": readme,
    "README.zh.md": readmeZh,
  }),
};
