import { UserError } from "../base/errors.ts";
import { unlessMissing } from "../base/storage/files.ts";
import { isRecord, writeJsonFile } from "../base/storage/json.ts";
import { lock } from "../base/storage/lock.ts";
import { shellQuote } from "../base/text/strings.ts";
import type { Context } from "./context.ts";
import { PROVIDER_FACTS } from "./providers.ts";
import type { ProviderName } from "./schema.ts";
import { assertFileChoosable } from "./storage_rule.ts";

export type CredentialName = typeof PROVIDER_FACTS[ProviderName]["credential"] | "OPENAI_API_KEY";
export const CREDENTIAL_NAMES: CredentialName[] = [
  ...Object.values(PROVIDER_FACTS).map(({ credential }) => credential),
  "OPENAI_API_KEY",
];

/** All that may ever be reported about a key. */
export interface CredentialState {
  configured: boolean;
  source: "environment" | "private_file" | null;
}

type Keyring = Partial<Record<CredentialName, string>>;

const MAX_FILE_BYTES = 64_000;
const KEY_RULE = "1 to 8192 printable ASCII characters without spaces";
// Anything shorter would also match ordinary words in a page.
const SHORTEST_SCRUBBED_KEY = 8;

export function isValidKey(value: unknown): value is string {
  return typeof value === "string" && /^[!-~]{1,8192}$/.test(value);
}

/** A key from the environment, else from the private file, which is read anew each time. */
export function readCredential(context: Context, name: CredentialName): string | undefined {
  const fromEnvironment = context.env(name)?.trim();
  if (!fromEnvironment) return readKeyring(context.locations.credentials)[name];
  if (isValidKey(fromEnvironment)) return fromEnvironment;
  throw new UserError(`The environment variable ${name} must be ${KEY_RULE}. Mend or unset it.`);
}

export function describeCredentials(context: Context): Record<CredentialName, CredentialState> {
  const states = CREDENTIAL_NAMES.map((name): [CredentialName, CredentialState] => {
    if (!readCredential(context, name)) return [name, { configured: false, source: null }];
    const source = context.env(name)?.trim() ? "environment" : "private_file";
    return [name, { configured: true, source }];
  });
  return Object.fromEntries(states) as Record<CredentialName, CredentialState>;
}

/** Adds or replaces one key in the private file. */
export async function saveCredential(
  context: Context,
  name: CredentialName,
  value: string,
): Promise<void> {
  if (!isValidKey(value)) throw new UserError(`${name} must be ${KEY_RULE}.`);
  const path = context.locations.credentials;
  assertFileChoosable(context.locations, {
    purpose: "credentials",
    path,
    subject: "The credential file",
  });
  using _lock = await lock(`${path}.lock`);
  writeJsonFile(path, { ...readKeyring(path), [name]: value });
}

/** A JSON value without `key`, in case a service has echoed it. */
export function withoutKey<Json>(value: Json, key: string | undefined): Json {
  if (value === undefined || key === undefined || key.length < SHORTEST_SCRUBBED_KEY) return value;
  return JSON.parse(
    JSON.stringify(value),
    (_name, member) => typeof member === "string" ? member.replaceAll(key, "[key]") : member,
  );
}

function readKeyring(path: string): Keyring {
  const info = unlessMissing(() => Deno.lstatSync(path));
  if (!info) return {};
  const fault = faultOfFile(path, info);
  if (fault) throw new UserError(`The credential file ${path} ${fault}`);
  const keyring = parseQuietly(Deno.readTextFileSync(path));
  if (isKeyring(keyring)) return keyring;
  throw new UserError(
    `The credential file ${path} must be a JSON object whose names are among ` +
      `${CREDENTIAL_NAMES.join(", ")} and whose values are ${KEY_RULE}. ` +
      "Mend it, or delete it and run `bookmark-research setup`.",
  );
}

function faultOfFile(path: string, info: Deno.FileInfo): string | undefined {
  if (!info.isFile) {
    return `is ${info.isSymlink ? "a symlink" : "not a file"}. ` +
      "Put the file itself there, or name it in BOOKMARK_RESEARCH_CREDENTIALS.";
  }
  if (Deno.build.os !== "windows" && (info.mode! & 0o077) !== 0) {
    return `is open to other users. Close it with: chmod 600 ${shellQuote(path)}`;
  }
  if (info.size > MAX_FILE_BYTES) return "is over 64,000 bytes. Keep only the keys in it.";
}

/** A parser's message may quote the text, and here any part of the text may be a key. */
function parseQuietly(text: string): unknown {
  try {
    return JSON.parse(text.trim());
  } catch {
    return undefined;
  }
}

function isKeyring(value: unknown): value is Keyring {
  return isRecord(value) && Object.entries(value)
    .every(([name, key]) => CREDENTIAL_NAMES.includes(name as CredentialName) && isValidKey(key));
}
