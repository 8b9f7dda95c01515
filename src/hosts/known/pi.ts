import { join } from "node:path";
import readme from "../../../exports/pi/README.md" with { type: "text" };
import readmeZh from "../../../exports/pi/README.zh.md" with { type: "text" };
import { PROGRAM_NAME } from "../../base/program.ts";
import { formatJson, isRecord, readJsonFile } from "../../base/storage/json.ts";
import { ABOUT } from "../package/manifest.ts";
import { piWorkflow } from "../package/workflow.ts";
import { addServerByHand, check, type Host } from "./host.ts";

export const pi: Host = {
  name: "pi",
  title: "Pi",
  scopes: ["user", "project"],
  collaboration: { subagentTools: ["subagent"], workflowTools: ["pi_subagent_workflow"] },
  stepsToAddServer(name, url) {
    return ["Install an MCP extension: Pi has no client of its own.", addServerByHand(name, url)];
  },

  files() {
    const { manifest, script } = piWorkflow();
    return {
      "package.json": formatJson({
        ...ABOUT,
        keywords: ["pi-package"],
        pi: { skills: ["./skills"] },
      }),
      [`workflows/${PROGRAM_NAME}/workflow.json`]: formatJson(manifest),
      [`workflows/${PROGRAM_NAME}/script.js`]: script,
      "README.md": readme,
      "README.zh.md": readmeZh,
    };
  },

  async inspect(cli, { scope }) {
    const heading = scope === "project" ? "Project packages:" : "User packages:";
    const source = foldersUnder(heading, await cli.text(["list"])).find(isOurPackage);
    return { source, installed: source !== undefined };
  },

  steps(directory, { scope }) {
    const where = scope === "project" ? ["-l", directory] : [directory];
    return [{ add: ["install", ...where], remove: ["remove", ...where] }];
  },

  async check(cli) {
    const rpc = ["--offline", "--mode", "rpc", "--no-session"];
    const reply = await cli.text(rpc, '{"type":"get_commands"}\n');
    const loaded = reply.includes(`"skill:${PROGRAM_NAME}"`);
    return [check("it loads the Skill", loaded, "Pi does not list it. Enable it in `pi config`.")];
  },
};

/** `pi list` prints, under each heading, a package's source and then its folder, indented more. */
function foldersUnder(heading: string, listing: string): string[] {
  const section = listing.split(/^(?=\S)/m).find((part) => part.startsWith(heading)) ?? "";
  return [...section.matchAll(/^ {4}(.+)$/gm)].map(([, folder]) => folder!);
}

function isOurPackage(folder: string): boolean {
  try {
    const manifest = readJsonFile(join(folder, "package.json"));
    return isRecord(manifest) && manifest.name === PROGRAM_NAME;
  } catch {
    // Another package's broken manifest is no reason to stop.
    return false;
  }
}
