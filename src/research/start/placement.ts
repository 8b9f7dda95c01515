import { basename, dirname, extname, join } from "node:path";
import { messageOf, UserError } from "../../base/errors.ts";
import { ensureDirectory, realPath, statOf } from "../../base/storage/files.ts";
import { shellQuote } from "../../base/text/strings.ts";
import { isSnapshotPath } from "../../library/snapshots/store.ts";
import { findGitDirectory } from "../../library/sync/git.ts";
import { assertAgentMayWrite } from "../../settings/agent_guard.ts";
import type { Context } from "../../settings/context.ts";
import { expandHome } from "../../settings/locations.ts";
import type { Settings } from "../../settings/schema.ts";
import { assertChoosable, type ForeignTree, foreignTreeOf } from "../../settings/storage_rule.ts";
import type { Placement } from "../task/model.ts";
import type { Input } from "./inventory.ts";

export type FallbackReason =
  | "no_input_path"
  | "multiple_sources"
  | "input_unavailable"
  | "inside_git_repository"
  | `inside_${ForeignTree}`
  | "not_writable";

export interface Place {
  root: string;
  placement: Placement;
  fallback_reason: FallbackReason | null;
}

/** Chooses the folder that a new task goes into, and makes sure that it can be written. */
export function preparePlace(
  context: Context,
  settings: Settings,
  input: Input,
  outputDirectory?: string,
): Place {
  const explicit = explicitRoot(context, outputDirectory);
  if (explicit) {
    return { root: prepare(context, explicit), placement: "explicit", fallback_reason: null };
  }
  const central = (fallback_reason: FallbackReason | null): Place => (
    {
      root: prepare(context, settings.output.directory, "output.directory"),
      placement: "central",
      fallback_reason,
    }
  );
  if (settings.output.mode === "central") return central(null);
  const beside = besideInput(context, input);
  return typeof beside === "string" ? central(beside) : beside;
}

function explicitRoot(context: Context, outputDirectory?: string): string | undefined {
  const { researchRoot, home } = context.locations;
  if (outputDirectory === undefined) return researchRoot;
  const root = expandHome(outputDirectory, home);
  if (researchRoot && realPath(researchRoot) !== realPath(root)) {
    throw new UserError("--directory and output_directory name different folders. Give only one.");
  }
  const command = `bookmark-research research --directory ${shellQuote(root)} start --input FILE`;
  assertAgentMayWrite(context, root, command);
  return root;
}

function besideInput(context: Context, input: Input): Place | FallbackReason {
  const { origin, source_ids } = input;
  if (!origin) return source_ids.length > 1 ? "multiple_sources" : "no_input_path";
  const file = statOf(origin.path);
  if (!file || isSnapshotPath(origin.path)) return "input_unavailable";
  if (origin.kind === "browser") return "inside_browser_profile";
  const name = basename(origin.path, file.isDirectory ? "" : extname(origin.path));
  const root = realPath(join(dirname(origin.path), `${name}.bookmark-research`));
  const foreign = foreignTreeOf(root);
  if (foreign) return `inside_${foreign.kind}`;
  if (findGitDirectory(root)) return "inside_git_repository";
  try {
    assertAgentMayWrite(context, root, "");
    return { root: prepare(context, root), placement: "beside_input", fallback_reason: null };
  } catch {
    return "not_writable";
  }
}

function prepare({ locations }: Context, directory: string, subject = "The task folder"): string {
  assertChoosable(locations, { purpose: "output", path: directory, subject });
  try {
    ensureDirectory(directory);
    Deno.removeSync(Deno.makeTempDirSync({ dir: directory, prefix: "." }));
    return realPath(directory);
  } catch (error) {
    throw new UserError(
      `A task cannot be written in ${directory}. Choose another folder. (${messageOf(error)})`,
    );
  }
}
