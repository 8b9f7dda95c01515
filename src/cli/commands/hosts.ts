import { UsageError } from "../../base/errors.ts";
import type { Action } from "../../hosts/install/manage.ts";
import { type Scope, SCOPES } from "../../hosts/known/host.ts";
import { HOSTS, named, namesOf, titlesWith } from "../../hosts/known/mod.ts";
import { CLIENTS, mcpConfig } from "../../hosts/mcp_config.ts";
import type { JsonSchema } from "../../tools/definition/listing.ts";
import { type Command, type Parameter, switchFlag, type Values } from "../command/command.ts";
import type { Terminal } from "../terminal/terminal.ts";
import { hostsView, mcpConfigView } from "../views/hosts.ts";

const HOST_LIST: JsonSchema = { type: "array", items: { type: "string", enum: namesOf(HOSTS) } };
const PROFILE_HELP = `For ${titlesWith("defaultProfile")}; \`install\` takes web by default`;

const FLAGS: Parameter[] = [
  switchFlag("dry-run", "Show what would change, and change nothing"),
  switchFlag("yes", "With no HOST, take all found without asking"),
  {
    name: "scope",
    schema: {
      type: "string",
      enum: [...SCOPES],
      help: `For ${titlesWith("scopes")}: everywhere, in this project, or in it for you alone`,
    },
  },
  { name: "profile", schema: { type: "string", title: "NAME", help: PROFILE_HELP } },
];

function hostCommand(action: Action, summary: string, example: string): Command {
  const help = action === "install"
    ? "By default it asks among those found. Other clients take `mcp-config`"
    : "By default all that it is installed in";
  return {
    name: action,
    summary,
    example,
    needs: ["run"],
    syntax: () => ({
      positionals: [{ name: "HOST", schema: { ...HOST_LIST, help } }],
      flags: FLAGS,
    }),
    async run(values, context, terminal) {
      const { findHosts, manageHosts } = await import("../../hosts/install/manage.ts");
      const names = values.HOST as string[] | undefined ??
        await chooseHosts(action, values, await findHosts(context, action), terminal);
      const report = await manageHosts(context, {
        action,
        hosts: names.map((name) => named(HOSTS, name)!),
        dryRun: values["dry-run"] === true,
        scope: values.scope as Scope | undefined,
        profile: values.profile as string | undefined,
      });
      terminal.show(report, hostsView);
      return report.error ? 1 : 0;
    },
  };
}

/** With no host named: those found, after asking if the action adds or removes something. */
async function chooseHosts(
  action: Action,
  values: Values,
  found: string[],
  terminal: Terminal,
): Promise<string[]> {
  if (found.length === 0) return found;
  if (action === "update" || action === "verify" || values.yes || values["dry-run"]) return found;
  const { canPrompt, Prompts } = await import("../terminal/prompt.ts");
  if (!canPrompt()) {
    throw new UsageError(`Found ${found.join(", ")}. Name the hosts to ${action}, or add --yes.`);
  }
  const question = action === "install" ? "Install into which hosts?" : "Uninstall from which?";
  return await new Prompts(terminal).chooseMany(question, found, found);
}

const mcpConfigCommand: Command = {
  name: "mcp-config",
  summary: "Print the MCP entry for a client that takes no package",
  example: "mcp-config cursor",
  syntax: () => ({
    positionals: [{
      name: "CLIENT",
      required: true,
      schema: { type: "string", enum: Object.keys(CLIENTS), help: "Whose format to print" },
    }],
  }),
  run(values, _context, terminal) {
    const client = CLIENTS[values.CLIENT as string]!;
    terminal.show(mcpConfig(client), mcpConfigView, { file: client.file });
    return 0;
  },
};

export const commands: Command[] = [
  hostCommand("install", "Add the Skill and the tools to an agent host", "install claude codex"),
  hostCommand("update", "Bring installed packages up to this program's version", "update"),
  hostCommand("verify", "Check installed packages, without calling a model", "verify codex"),
  hostCommand("uninstall", "Remove the package from a host; your data stays", "uninstall pi"),
  mcpConfigCommand,
];
