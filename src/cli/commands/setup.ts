import { HOST_CHOICES } from "../../services/routing/hosts.ts";
import { LANGUAGES } from "../../settings/schema.ts";
import { researchReadinessTool } from "../../tools/research/planning.ts";
import { type Command, switchFlag } from "../command/command.ts";
import { SETTINGS_INPUT_FLAG } from "../command/input.ts";
import { toolCommand } from "../command/tool_command.ts";
import { readinessView } from "../views/readiness.ts";

const setupCommand: Command = {
  name: "setup",
  summary: "Choose providers and enter API keys; all are optional",
  example: "setup --skip-checks",
  needs: (values) => values["skip-checks"] ? [] : ["providers"],
  syntax: () => ({
    flags: [
      switchFlag("interactive", "Fail unless there is a terminal to ask in"),
      switchFlag("non-interactive", "Ask nothing"),
      {
        name: "lang",
        schema: { type: "string", enum: [...LANGUAGES], help: "Language of the questions" },
      },
      SETTINGS_INPUT_FLAG,
      switchFlag("skip-checks", "Stay offline"),
      switchFlag("test-retrieval", "Search and read once through each provider; uses quota"),
      {
        name: "host",
        schema: { type: "string", enum: HOST_CHOICES, help: "The host to show login steps for" },
      },
      { name: "tool", schema: { type: "array", help: "A tool that the agent sees in its host" } },
    ],
  }),
  async run(values, context, terminal) {
    const { setUp } = await import("../setup/setup.ts");
    await setUp(values, context, terminal);
    return 0;
  },
};

const readinessCommand = toolCommand({
  name: "readiness",
  tool: researchReadinessTool,
  summary: "Check which providers and services can be used",
  example: "readiness --offline",
  flags: {
    "provider": "providers",
    "service": "service",
    "refresh": "refresh",
    "offline": "offline",
    "test-retrieval": "test_retrieval",
    "host": "host",
    "tool": "observed_tools",
  },
  needs: ({ offline }) => offline ? [] : ["providers"],
  view: readinessView,
});

export const commands: Command[] = [setupCommand, readinessCommand];
