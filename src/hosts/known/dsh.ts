import { join } from "node:path";
import * as z from "zod";
import readme from "../../../exports/dsh/README.md" with { type: "text" };
import readmeZh from "../../../exports/dsh/README.zh.md" with { type: "text" };
import plugin from "../../../exports/dsh/index.js" with { type: "text" };
import { PROGRAM_NAME } from "../../base/program.ts";
import { exists } from "../../base/storage/files.ts";
import { formatJson } from "../../base/storage/json.ts";
import { OWN_VARIABLES } from "../package/launch.ts";
import { ABOUT, SERVE_ARGS, SERVER_KEY } from "../package/manifest.ts";
import { dshWorkflow } from "../package/workflow.ts";
import { check, type Host } from "./host.ts";

const DEFAULT_PROFILE = "web";
const SKILL_ROW = `${PROGRAM_NAME}-skill`;
const SERVER_ROW = `${PROGRAM_NAME}-mcp`;

const profileList = z.array(z.object({
  dependencies: z.record(z.string(), z.object({ path: z.string() })).optional(),
}));

export const dsh: Host = {
  name: "dsh",
  title: "DSH",
  defaultProfile: DEFAULT_PROFILE,
  collaboration: { subagentTools: ["subagent", "agent"], workflowTools: ["workflow"] },

  files: (entry, directory) => ({
    "package.json": formatJson({
      ...ABOUT,
      type: "module",
      main: "index.js",
      dsh: { bundle: { patch: "./bundle.patch.yml" } },
    }),
    "index.js": plugin,
    "bundle.patch.yml": bundlePatch(entry),
    "cordis.patch.yml": `- insert:\n${serverRow(JSON.stringify(join(directory, entry)), "[]")}`,
    "workflows/batch.json": formatJson(dshWorkflow()),
    "README.md": readme,
    "README.zh.md": readmeZh,
  }),

  async inspect(cli, { profile = DEFAULT_PROFILE }) {
    // Listing a profile creates it, which a dry run or a check must not do.
    const home = cli.context.env("DSH_HOME") ?? join(cli.context.locations.home, ".dsh");
    if (!exists(join(home, "profiles", profile))) {
      // Fails if DSH itself is missing.
      await cli.text(["--version"]);
      return { installed: false };
    }
    const [listed] = await cli.json(
      ["plugin", "--profile", profile, "list", "--json"],
      profileList,
    );
    const source = listed?.dependencies?.[PROGRAM_NAME]?.path;
    return { source, installed: source !== undefined };
  },

  steps: (directory, { profile = DEFAULT_PROFILE }) => [{
    add: ["plugin", "--profile", profile, "add", directory],
    remove: ["plugin", "--profile", profile, "remove", PROGRAM_NAME],
  }],

  // Booting the profile would start the server too, but also a web app or a prompt.
  async check(cli, { profile = DEFAULT_PROFILE }) {
    const tree = await cli.text(["--profile", profile, "--dump-config"]);
    const composed = [SKILL_ROW, SERVER_ROW].every((row) => tree.includes(`id: ${row}`));
    const problem = `They are not in \`dsh --profile ${profile} --dump-config\`.`;
    return [check("the profile holds the Skill and the server", composed, problem)];
  },
};

/** Finds the package's files at boot, so that it works wherever it is put. */
function bundlePatch(entry: string): string {
  return `- insert:
  - id: ${PROGRAM_NAME}-root
    name: ${PROGRAM_NAME}
  - id: ${SKILL_ROW}
    name: '@deepseek-ai/dsh-skill-filesystem'
    inject: [bookmarkResearchRoot]
    config:
      providerName: ${PROGRAM_NAME}
      includeDefaultRoots: false
      customSkillDirs: !!js "[ctx.bookmarkResearchRoot + '/skills']"
${serverRow(`!!js ctx.bookmarkResearchRoot + '/${entry}'`, "[bookmarkResearchRoot]")}`;
}

function serverRow(command: string, inject: string): string {
  // Without `?? ''`, a variable that is not set stops the boot. DSH passes on the network's
  // variables by itself, and Deno would take an empty one for a value.
  const env = OWN_VARIABLES.map((name) => `        ${name}: !!js process.env.${name} ?? ''\n`);
  return `  - id: ${SERVER_ROW}
    name: '@deepseek-ai/dsh-mcp-client'
    inject: ${inject}
    config:
      serverName: ${SERVER_KEY}
      transport: stdio
      command: ${command}
      args: [${SERVE_ARGS.join(", ")}]
      toolCallTimeoutMs: 300000
      failOnStartupError: true
      env:
${env.join("")}`;
}
