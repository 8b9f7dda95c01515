import { UserError } from "../../base/errors.ts";
import { argument, say, typedAs } from "../../base/message.ts";
import { isWithin, realPath } from "../../base/storage/files.ts";
import type { Database } from "../../base/storage/sqlite.ts";
import { snapshotRoot } from "../snapshots/store.ts";
import {
  CANVAS_FORMAT,
  type Completeness,
  findSource,
  type Mode,
  type Source,
  sourceIdsAt,
} from "../sources/registry.ts";
import { findGitDirectory } from "./git.ts";
import type { Input } from "./input.ts";

/** Which source an input goes into, and how that source treats it. */
export interface SourceOptions {
  source_id: string;
  mode: Mode;
  completeness: Completeness;
}

/** Fills in what the caller left out, and refuses options that the input cannot meet. */
export function resolveOptions(
  index: Database,
  input: Input,
  asked: Partial<SourceOptions> & { source_id: string },
): SourceOptions {
  const { source_id } = asked;
  const known = findSource(index, source_id);
  if (known) assertSameKind(known, input);
  return {
    source_id,
    mode: resolveMode(input, asked.mode, known),
    completeness: resolveCompleteness(input, asked.completeness, known),
  };
}

/** The source that an input was synced into before, if there is one. */
export function identify(index: Database, { path, manifest }: Input): string | undefined {
  const matches = new Set(sourceIdsAt(index, path));
  if (manifest && isWithin(realPath(snapshotRoot(index.path)), path)) {
    matches.add(manifest.source_id);
  }
  if (matches.size > 1) {
    throw new UserError(
      say`${path} has been synced into several sources (${[...matches].join(", ")}). Name the one
        to update as ${argument("source_id")}.`,
    );
  }
  return [...matches][0];
}

/** Warns of a path that is about to go into a second source, which doubles every result. */
export function secondNameWarnings(index: Database, { path }: Input, sourceId: string): string[] {
  const holders = sourceIdsAt(index, path);
  if (holders.length === 0 || holders.includes(sourceId)) return [];
  return [
    `${path} is also the source "${holders[0]}", so searches will find its bookmarks twice. ` +
    `Remove one of the two; \`bookmark-research rename\` changes a source's name.`,
  ];
}

function assertSameKind(known: Source, input: Input): void {
  const kindOf = ({ format }: { format: string }): string =>
    format === CANVAS_FORMAT ? "a canvas" : "a bookmark file or browser";
  if (kindOf(known) === kindOf(input)) return;
  throw new UserError(
    say`The source "${known.source_id}" is ${kindOf(known)}, and ${input.path} is
      ${kindOf(input)}. Give it a ${argument("source_id")} of its own.`,
  );
}

function resolveMode(input: Input, asked: Mode | undefined, known: Source | undefined): Mode {
  const mode = asked ?? (input.manifest ? "snapshot" : known?.mode ?? usualMode(input));
  const unchangingKind = input.manifest
    ? "one of our snapshots"
    : { zip: "a ZIP", section: "a single card" }[input.kind as string];
  if (mode === "snapshot" || !unchangingKind) return mode;
  const inherited = asked ? "" : `The source "${known?.source_id}" is live. `;
  throw new UserError(
    say`${inherited}${input.path} is ${unchangingKind}, which cannot be followed live. Pass
      ${typedAs("mode: snapshot", "--mode snapshot")}.`,
  );
}

function usualMode({ kind, path }: Input): Mode {
  return kind === "browser" || (kind === "directory" && findGitDirectory(path))
    ? "live"
    : "snapshot";
}

function resolveCompleteness(
  input: Input,
  asked: Completeness | undefined,
  known: Source | undefined,
): Completeness {
  const only = input.tree ? "complete" : input.singleCard ? "partial" : undefined;
  if (!only) return asked ?? known?.completeness ?? "partial";
  if (asked === undefined || asked === only) return only;
  const reason = input.tree ? "is the whole of its source" : "is a single card, not a full mirror";
  throw new UserError(`${input.path} ${reason}, so it cannot be ${asked}. Leave completeness out.`);
}
