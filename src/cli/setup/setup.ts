import { UsageError } from "../../base/errors.ts";
import type { Readiness } from "../../services/readiness/readiness.ts";
import type { Context } from "../../settings/context.ts";
import { describeCredentials } from "../../settings/credentials.ts";
import { loadSettings, updateSettings } from "../../settings/settings.ts";
import { callTool } from "../../tools/definition/tool.ts";
import { researchReadinessTool } from "../../tools/research/planning.ts";
import type { Values } from "../command/command.ts";
import { readInputObject } from "../command/input.ts";
import { canPrompt } from "../terminal/prompt.ts";
import { blocks, lines } from "../terminal/style.ts";
import { printable, type Terminal } from "../terminal/terminal.ts";
import { checksTable } from "../views/readiness.ts";
import { Wizard } from "./wizard.ts";
import { wordsFor } from "./words.ts";

/** Saves `--input`, asks a person the rest, and checks the providers. It starts no research. */
export async function setUp(values: Values, context: Context, terminal: Terminal): Promise<void> {
  refuseTogether(values, "interactive", "non-interactive");
  refuseTogether(values, "skip-checks", "test-retrieval");
  const offline = values["skip-checks"] === true;
  const interactive = !values["non-interactive"] && values.input !== "-" && canPrompt();
  if (values.interactive && !interactive) {
    throw new UsageError(
      "--interactive needs a terminal, and piped input is never taken for answers.",
    );
  }
  if (values.input) await updateSettings(context, await readInputObject(values.input));

  const words = wordsFor(values.lang, context.env);
  const wizard = interactive ? new Wizard(context, terminal, words) : undefined;
  await wizard?.askSettings();
  await wizard?.askKeys();
  const test_retrieval = !offline &&
    (values["test-retrieval"] ?? await wizard?.wantsRetrievalTest());
  const request = {
    offline,
    refresh: !offline,
    test_retrieval,
    host: values.host,
    observed_tools: values.tool,
  };
  const inOwnWords = { ...context, progress: () => context.progress(words.checking) };
  let readiness: Readiness;
  do {
    readiness = await callTool(researchReadinessTool, request, inOwnWords);
    terminal.endProgress();
  } while (!offline && await wizard?.mendRefusedKeys(readiness));
  await wizard?.offerHostSteps(readiness);
  if (wizard) terminal.tell("");

  const needs_attention = readiness.checks
    .filter(({ status, error_kind }) => status === "missing_credentials" || error_kind)
    .map(({ id }) => id);
  const result = {
    settings: loadSettings(context),
    credentials: describeCredentials(context),
    readiness,
    needs_attention,
  };
  terminal.show(result, (shown, style) =>
    blocks(
      checksTable(shown.readiness, style),
      lines(
        `${words.settingsFile} ${printable(context.locations.config)}`,
        needs_attention.length > 0
          ? style.yellow(`${words.needsAttention}: ${needs_attention.join(", ")}`)
          : style.green(words.allWell),
      ),
    ));
}

function refuseTogether(values: Values, one: string, other: string): void {
  if (values[one] && values[other]) throw new UsageError(`Give --${one} or --${other}, not both.`);
}
