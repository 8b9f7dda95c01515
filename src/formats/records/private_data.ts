// Files that hold URLs and are no bookmarks. Their fields give them away, and no value is quoted.
import { UserError } from "../../base/errors.ts";
import { isRecord } from "../../base/storage/json.ts";
import { nameKey } from "./field_names.ts";
import type { Table } from "./table.ts";
import { isEmpty } from "./values.ts";

interface Giveaway {
  holds: string;
  /** How the message names the column. */
  column: string;
  names: RegExp;
}

const PASSWORD =
  /password|passwort|kennwort|motdepasse|contrasena|^senha$|wachtwoord|пароль|密[码碼]|パスワード|비밀번호|^loginfields$/;

const IN_ANY_TABLE: Giveaway[] = [
  { holds: "saved logins", column: "password", names: PASSWORD },
  {
    holds: "browsing history",
    column: "visit",
    names: /^(?:visit(?:count|time)|typedcount|lastvisittime|pagetransition|timeusec)/,
  },
];

/** Programs keep their own data as JSON and in databases, so there more names are suspect. */
const IN_PROGRAM_DATA: Giveaway[] = [
  {
    holds: "keys or logins",
    column: "secret",
    names: /^(?:pass(?:wd)?|pwd|t?otp|auth|authorization|credentials?)$|secret$|token$|apikey$/,
  },
  {
    holds: "browsing history",
    column: "visit",
    names:
      /^(?:visits|visit(?:ed|date|id)|visited(?:at|on|time)|lastvisit.*|transition(?:type)?|docshelluuid)$/,
  },
  {
    holds: "a list of packages",
    column: "checksum or version",
    names: /^(?:integrity|checksum|shasum|sha(?:1|256|512)|resolved|rev|revision|version)$/,
  },
  {
    holds: "settings or a log",
    column: "request or setting",
    names: /^(?:method|headers|statuscode|useragent|loglevel|request|command|env|enabled|timeout)$/,
  },
];

export function assertNotPrivate(
  table: Pick<Table, "container" | "names">,
  origin: string,
  isKnownService: boolean,
): void {
  const isProgramData = !isKnownService && table.container !== "csv" && table.container !== "xlsx";
  const keys = table.names.map(nameKey);
  const found = [...IN_ANY_TABLE, ...isProgramData ? IN_PROGRAM_DATA : []]
    .find(({ names }) => keys.some((key) => names.test(key)));
  if (!found) return;
  throw new UserError(
    `${origin} has a ${found.column} column, so it looks like ${found.holds} and was not read. ` +
      "If these are bookmarks, delete that column first.",
  );
}

/**
 * A password manager keeps a login's URLs in a list of their own, so the records show nothing. A key
 * that holds bookmarks is a folder's name, and may well be "Password tools".
 */
export function assertNoPasswordIn(document: unknown, { holders }: Table, origin: string): void {
  const keys = new Set<string>();
  const pending = [document];
  for (const value of pending) {
    if (typeof value !== "object" || value === null) continue;
    for (const [key, inner] of Object.entries(value)) {
      if (typeof inner === "object") pending.push(inner);
      if (isRecord(value) && typeof inner !== "boolean" && !isEmpty(inner)) keys.add(key);
    }
  }
  if (!keys.difference(new Set(holders)).values().some((key) => PASSWORD.test(nameKey(key)))) {
    return;
  }
  throw new UserError(`${origin} holds passwords, so it looks like saved logins and was not read.`);
}
