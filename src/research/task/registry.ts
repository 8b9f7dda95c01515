import { basename, isAbsolute, join } from "node:path";
import * as z from "zod";
import { assertKnownFormat } from "../../base/errors.ts";
import { validate } from "../../base/schema.ts";
import { realPath } from "../../base/storage/files.ts";
import { isRecord, readJsonFile, writeJsonFile } from "../../base/storage/json.ts";
import { lock } from "../../base/storage/lock.ts";
import type { Context } from "../../settings/context.ts";
import { assertStorable, foreignTreeOf } from "../../settings/storage_rule.ts";

const FORMAT_VERSION = 1;

const registrationSchema = z.object({
  path: z.string(),
  created_at: z.string(),
  placement: z.enum(["central", "beside_input", "explicit"]),
});
const registrySchema = z.object({ tasks: z.record(z.string(), registrationSchema) });

export type Registration = z.output<typeof registrationSchema>;

export function registryPath({ locations }: Context): string {
  return join(locations.data, "research-locations.json");
}

/** Where every task ever started was put, by ID. */
export function readRegistry(context: Context): Map<string, Registration> {
  const path = registryPath(context);
  const content = readJsonFile(path) ?? { tasks: {} };
  if (isRecord(content)) {
    assertKnownFormat(path, content.format_version, FORMAT_VERSION);
  }
  const { tasks } = validate(registrySchema, content, `Mend ${path}, or move it away`);
  return new Map(Object.entries(tasks));
}

export async function register(context: Context, id: string, entry: Registration): Promise<void> {
  const path = registryPath(context);
  assertStorable(path, "The task registry");
  using _lock = await lock(`${path}.lock`);
  const tasks = Object.fromEntries(readRegistry(context).set(id, entry));
  writeJsonFile(path, { format_version: FORMAT_VERSION, tasks });
}

/** The registry is a plain file, so an edited entry must not send our writes just anywhere. */
export function isTrusted(id: string, { path }: Registration): boolean {
  return isAbsolute(path) && basename(path) === id && realPath(path) === path &&
    !foreignTreeOf(path);
}
